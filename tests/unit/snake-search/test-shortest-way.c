/* `bfs` and `a-star`. */
#include "unit/snake-search/suites.h"
#include "unit/snake/boards.h"

#define FAR 9999

/* By cell, the moves to the apple: relaxed over and over, with no queue. */
static int *distances_to_apple(const PlyGrid *grid) {
  int n_cells = ply_grid_n_cells(grid);
  int *distances = g_new(int, n_cells);
  for (int cell = 0; cell < n_cells; cell++)
    distances[cell] = cell == grid->apple ? 0 : FAR;
  for (int round = 0; round < n_cells; round++)
    for (int cell = 0; cell < n_cells; cell++)
      for (PlyMove move = PLY_UP; move <= PLY_LEFT && ply_grid_is_free(grid, cell); move++)
        distances[cell] = MIN(distances[cell], distances[ply_grid_next(grid, cell, move)] + 1);
  return distances;
}

/* Returns the cells that it closed. */
static guint64 assert_shortest(PlyMatch *match, const char *agent) {
  const PlyGrid *grid = ply_grid_of(match->state);
  g_autofree int *distances = distances_to_apple(grid);
  int nearest = FAR;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    nearest = MIN(nearest, distances[ply_grid_target(grid, 0, move)]);

  ply_test_seat(match, 0, agent);
  PlyDecision decision = ply_test_decide(match, 0);
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
  ply_test_assert_same_decision(&decision, &explanation->decision);
  g_assert_cmpint(distances[ply_grid_target(grid, 0, decision.turn.move)], ==, nearest);
  g_assert_cmpint(ply_test_count_flagged(ply_trace_get_tree(explanation->trace), PLY_NODE_BEST), ==,
                  nearest == FAR ? 0 : nearest + 1);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT && nearest != FAR; move++)
    g_assert_cmpint(ply_moves_have(ply_decision_ties(&decision), move), ==,
                    distances[ply_grid_target(grid, 0, move)] == nearest);
  PlyMoveSet safe = ply_decision_safe(&decision);
  g_assert_true(safe == 0 || ply_moves_have(safe, decision.turn.move));
  return decision.nodes;
}

static void test_both_are_shortest(void) {
  for (guint64 seed = 0; seed < 300; seed++) {
    g_autoptr(PlyMatch) match = snake_random_match(seed, 9);
    g_assert_cmpuint(assert_shortest(match, "a-star"), <=, assert_shortest(match, "bfs"));
  }
}

static void test_sentences(void) {
#define ROW "game: snake\nboard:\n. . . . .\n> 1 . . *\n. . . . .\n"
  snake_assert_says(ROW "player: a-star\n", "*3 moves away*took 4 cells from the frontier.");
  snake_assert_says(ROW "player: bfs\n", "*3 moves away*took 11 cells from the frontier.");
  snake_assert_says("game: snake\nplayer: bfs\nboard:\n"
                    "> 1 .\n"
                    ". . *\n",
                    "*tie: going down is as short*");
  snake_assert_says("game: snake\nplayer: bfs\nboard:\n"
                    "> 1 . # *\n"
                    ". . . # .\n",
                    "No way leads to the apple*");
}

static void test_a_star_names_its_numbers(void) {
  g_autoptr(PlyMatch) match = ply_test_match(ROW "player: a-star\n");
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
  g_autoptr(PlyMoment) end = ply_moment_new(explanation->trace, PLY_STEP_END);
  g_autoptr(PlyScene) scene = ply_explanation_describe(explanation, end);
  g_autoptr(GString) numbers = g_string_new(NULL);
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    if (shape->kind == PLY_SHAPE_NUMBER && shape->x == 1 && shape->y == 0)
      g_string_append_printf(numbers, "%s, ", shape->text);
  }
  g_assert_cmpstr(numbers->str, ==, "f 5, g 1, h 4, ");
}

void add_shortest_way_tests(void) {
  g_test_add_func("/shortest-way/both-are-shortest", test_both_are_shortest);
  g_test_add_func("/shortest-way/sentences", test_sentences);
  g_test_add_func("/shortest-way/a-star-names-its-numbers", test_a_star_names_its_numbers);
}
