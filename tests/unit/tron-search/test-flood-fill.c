#include "boards.h"

/* With no queue: sweeps the board until no cell is added. */
static int plain_room(const PlyGrid *grid, int start) {
  if (!ply_grid_is_free(grid, start))
    return 0;
  g_autofree gboolean *reached = g_new0(gboolean, ply_grid_n_cells(grid));
  reached[start] = TRUE;
  int count = 1;
  for (int before = 0; before < count;) {
    before = count;
    for (int cell = 0; cell < ply_grid_n_cells(grid); cell++)
      for (PlyMove move = PLY_UP; reached[cell] && move <= PLY_LEFT; move++) {
        int next = ply_grid_next(grid, cell, move);
        count += ply_grid_is_free(grid, next) && !reached[next];
        reached[next] = ply_grid_is_free(grid, next);
      }
  }
  return count;
}

static void check_decision(const PlyMatch *match) {
  const PlyGrid *grid = ply_grid_of(match->state);
  g_autoptr(PlyExplanation) explanation = explain_checked(match, 0);
  const PlyDecision *decision = &explanation->decision;
  PlyMove best = PLY_NO_MOVE;
  int most = -1;
  for (int i = 0; i < decision->n_options; i++) {
    const PlyOption *option = &decision->options[i];
    int room = plain_room(grid, ply_grid_target(grid, 0, option->move));
    g_assert_cmpfloat(option->score, ==, room);
    g_assert_cmpint(option->fatal, ==, room == 0);
    best = room > most ? option->move : best;
    most = MAX(most, room);
  }
  g_assert_cmpint(decision->turn.move, ==, best);
  /* The chosen region, and no other, is in the first colour. */
  g_assert_cmpint(count_shapes(explanation, "regions", PLY_ROLE_REGION), ==, most);
}

static void test_against_plain_count(void) {
  PlyRng rng = {11};
  for (int game = 0; game < 100; game++) {
    g_autoptr(PlyMatch) match = random_match(&rng, 4 + game % 6, 3 + game % 5, 2, game % 35);
    ply_test_seat(match, 0, "flood-fill");
    for (; !ply_state_is_over(match->state); ply_test_play(match, 1))
      check_decision(match);
  }
}

static void test_the_choice_stands_out(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\nboard:\n"
                                             "# # . # # #\n"
                                             ". . 1 . . .\n"
                                             "# # ^ # # 2\n");
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
  g_autoptr(PlyScene) scene = ply_explanation_describe(explanation, NULL);
  g_assert_cmpint(count_shapes(explanation, "regions", PLY_ROLE_REGION), ==, 3);
  int n_badges = 0;
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    if (shape->kind != PLY_SHAPE_BADGE)
      continue;
    gboolean is_chosen = shape->direction == PLY_RIGHT;
    g_assert_cmpint(shape->style, ==, is_chosen ? PLY_STYLE_STRONG : PLY_STYLE_OUTLINE);
    g_assert_cmpint(shape->role == PLY_ROLE_REGION, ==, is_chosen);
    n_badges++;
  }
  g_assert_cmpint(n_badges, ==, 3);
}

/* All three options share the region. Right is played, so its cell is ring 0. */
static void test_distances_start_from_the_move_played(void) {
  static const char *const rings[] = {"321", "##0", "321"};
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\nboard:\n"
                                             ". . . #\n"
                                             "> 1 . #\n"
                                             ". . . 2\n");
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
  g_autoptr(PlyScene) scene = ply_explanation_describe(explanation, NULL);
  int n_numbers = 0;
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    if (shape->kind != PLY_SHAPE_NUMBER)
      continue;
    g_assert_cmpint(shape->text[0], ==, rings[(int)shape->y][(int)shape->x]);
    n_numbers++;
  }
  g_assert_cmpint(n_numbers, ==, 7);
}

void add_flood_fill_tests(void) {
  g_test_add_func("/flood-fill/against-plain-count", test_against_plain_count);
  g_test_add_func("/flood-fill/the-choice-stands-out", test_the_choice_stands_out);
  g_test_add_func("/flood-fill/distances", test_distances_start_from_the_move_played);
}
