/* The order of expansion, against a search that scans every cell for each step. */
#include "suite.h"

#include "games/maze/rules.h"

#define MAX_CELLS 100

typedef struct {
  const char *topic;
  int per_depth, per_g, per_h; /* the key, as a sum in which a tie-break weighs a hundredth */
} Ranking;

static const Ranking rankings[] = {
    {"maze dfs", -1, 0, 0},
    {"maze bfs", 1, 0, 0},
    {"maze uniform-cost", 0, 1, 0},
    {"maze greedy", 0, 0, 1},
    {"maze a-star", 0, 1, 1},
    {"maze a-star ties=least-h", 0, 100, 101},
    {"maze a-star weight=3", 0, 1, 3},
    {"snake bfs", 1, 0, 0},
    {"snake a-star", 0, 100, 101},
};

typedef struct {
  const Ranking *ranking;
  const PlyGrid *grid;
  int goal;
  int depth[MAX_CELLS], g[MAX_CELLS];
  gboolean is_reached[MAX_CELLS], is_waiting[MAX_CELLS];
} Oracle;

static int key_of(const Oracle *oracle, int cell) {
  const PlyGrid *grid = oracle->grid;
  int h = ABS(ply_grid_x(grid, cell) - ply_grid_x(grid, oracle->goal)) +
          ABS(ply_grid_y(grid, cell) - ply_grid_y(grid, oracle->goal));
  return oracle->ranking->per_depth * oracle->depth[cell] +
         oracle->ranking->per_g * oracle->g[cell] + oracle->ranking->per_h * h;
}

static gboolean may_take(const Oracle *oracle, int cell) {
  gboolean is_best = oracle->is_waiting[cell];
  for (int other = 0; other < MAX_CELLS; other++)
    is_best &= !oracle->is_waiting[other] || key_of(oracle, cell) <= key_of(oracle, other);
  return is_best;
}

static void expand(Oracle *oracle, int cell) {
  oracle->is_waiting[cell] = FALSE;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int next = ply_grid_next(oracle->grid, cell, move);
    int g = oracle->g[cell] + ply_maze_cost(oracle->grid, next);
    if (ply_maze_is_wall(oracle->grid, next) || oracle->grid->cells[next] & PLY_CELL_PIECE ||
        (oracle->is_reached[next] && (oracle->ranking->per_g == 0 || g >= oracle->g[next])))
      continue;
    oracle->is_reached[next] = oracle->is_waiting[next] = TRUE;
    oracle->depth[next] = oracle->depth[cell] + 1;
    oracle->g[next] = g;
  }
}

static Oracle start_oracle(const Ranking *ranking, const PlyGrid *grid) {
  Oracle oracle = {ranking, grid, grid->apple};
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++)
    if (ply_maze_is_goal(grid, cell))
      oracle.goal = cell;
  oracle.is_reached[grid->bodies[0].head] = oracle.is_waiting[grid->bodies[0].head] = TRUE;
  return oracle;
}

/* Tries every cell, and takes each right one back. Returns how many were right. */
static int try_every_cell(PlyPractice *practice, const Oracle *oracle, int *right) {
  int count = 0;
  for (int y = 0; y < oracle->grid->state.height; y++)
    for (int x = 0; x < oracle->grid->state.width; x++) {
      int cell = ply_grid_index(oracle->grid, x, y);
      g_assert_cmpint(answer_cell(practice, x, y, NAN) == PLY_MARK_RIGHT, ==,
                      may_take(oracle, cell));
      if (!may_take(oracle, cell))
        continue;
      right[count++] = cell;
      ply_practice_undo(practice);
    }
  return count;
}

static void test_ties(gconstpointer data) {
  const Ranking *ranking = data;
  int n_ties = 0;
  for (guint64 seed = 1; seed <= 3; seed++) {
    g_autoptr(PlyPractice) practice = draw(ranking->topic, seed);
    g_autoptr(PlyState) state = ply_state_copy(practice->explanation->match->state);
    Oracle oracle = start_oracle(ranking, ply_grid_of(state));
    PlyRng rng = {seed};
    for (int cell = PLY_NO_CELL, right[MAX_CELLS]; cell != oracle.goal; expand(&oracle, cell)) {
      int count = try_every_cell(practice, &oracle, right);
      if (count == 0)
        break;
      n_ties += count > 1;
      cell = right[ply_rng_below(&rng, count)];
      answer_cell(practice, ply_grid_x(oracle.grid, cell), ply_grid_y(oracle.grid, cell), NAN);
    }
    g_assert_true(ply_practice_is_done(practice));
    g_assert_cmpfloat(ply_practice_progress(practice), ==, 1);
  }
  g_assert_cmpint(n_ties, >, 0);
}

#define ROUGH "game: maze\nplayer 1: a-star\nboard:\n1 5 *\n. . .\n"

static void test_mistakes(void) {
  g_autoptr(PlyPractice) practice = practise(ROUGH);
  answer_cell(practice, 0, 0, NAN);
  answer_cell(practice, 1, 0, NAN);
  assert_mistake(practice, "1,0 has f = 6, but 0,1 is on the frontier with f = 4.");
  answer_cell(practice, 2, 1, NAN);
  assert_mistake(practice, "2,1 is not on the frontier.");
  g_assert_cmpint(answer_cell(practice, 0, 0, NAN), ==, PLY_MARK_NONE);
  g_assert_cmpuint(practice->n_mistakes, ==, 2);
  g_assert_cmpuint(practice->answers->len, ==, 1);
}

static void test_key(void) {
  g_autoptr(PlyPractice) practice = practise("game: maze\nplayer 1: bfs\nboard:\n1 .\n. *\n");
  while (!ply_practice_is_done(practice))
    ply_practice_show(practice);
  g_auto(GStrv) questions = ply_practice_list_questions(practice);
  ply_test_assert_matches(questions[1], "0,0*0) → 1,0*1) → 0,1*1) → 1,1*2)");
  ply_test_assert_matches(questions[3], "Step 2: also 0,1. After*");
}

#define CORNER "game: snake\nboard:\n1 . .\n. . *\n"
#define STEPS(one, two)                                                                            \
  "{'move':'right','steps':[{'enqueue':[[0,0]]},"                                                  \
  "{'dequeue':[[0,0]],'enqueue':[[1,0],[0,1]]},"                                                   \
  "{'dequeue':[[1,0]],'enqueue':[[2,0],[1,1]]" one "},{'dequeue':[[0,1]]" one "},"                 \
  "{'dequeue':[[2,0]]" two "}]}"

static void test_bot_with_levels(void) {
  g_autoptr(PlyPractice) practice = practise_bot(CORNER, STEPS(",'level':1", ",'level':2"));
  answer_cell(practice, 0, 0, NAN);
  g_assert_cmpint(answer_cell(practice, 0, 1, NAN), ==, PLY_MARK_RIGHT);
  answer_cell(practice, 2, 0, NAN);
  assert_mistake(practice, "2,0 is not on the frontier.");
  ply_practice_undo(practice);
  g_assert_cmpint(answer_cell(practice, 1, 0, NAN), ==, PLY_MARK_RIGHT);
  answer_cell(practice, 2, 0, NAN);
  assert_mistake(practice, "2,0 has level = 2, but 0,1 is on the frontier with level = 1.");
}

static void test_bot_without_levels(void) {
  g_autoptr(PlyPractice) practice = practise_bot(CORNER, STEPS("", ""));
  answer_cell(practice, 0, 0, NAN);
  answer_cell(practice, 0, 1, NAN);
  assert_mistake(practice, "The player takes 1,0 next, and nothing*");
}

void add_order_tests(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(rankings); i++) {
    g_autofree char *path = g_strconcat("/order/ties/", rankings[i].topic, NULL);
    g_test_add_data_func(g_strdelimit(path, " ", '-'), &rankings[i], test_ties);
  }
  g_test_add_func("/order/mistakes", test_mistakes);
  g_test_add_func("/order/key", test_key);
  g_test_add_func("/order/bot-with-levels", test_bot_with_levels);
  g_test_add_func("/order/bot-without-levels", test_bot_without_levels);
}
