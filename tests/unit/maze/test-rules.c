#include "suite.h"

#define MAZE "game: maze\n"

static PlyMatch *walk(const char *board, const char *moves) {
  g_autofree char *text =
      g_strdup_printf(MAZE "player 1: script moves=%s\nboard:\n%s", moves, board);
  PlyMatch *match = ply_test_match(text);
  ply_test_play(match, (guint)strlen(moves));
  return match;
}

static void assert_picture(const PlyState *state, const char *expected) {
  g_autofree char *picture = picture_of(state);
  g_assert_cmpstr(picture, ==, expected);
}

static void test_costs(void) {
  /* The edge 1, rough ground 7, a wall 1, plain ground 1, rough ground 7 and 2, the goal 1. */
  g_autoptr(PlyMatch) match = walk("1 7 #\n! 2 *", "URRLRDR");
  g_assert_cmpint(match->state->players[0].score, ==, 1 + 7 + 1 + 1 + 7 + 2 + 1);
  g_assert_cmpint(match->state->players[0].outcome, ==, PLY_WON);
  assert_picture(match->state, ".7#/!21");
}

static void test_pit(void) {
  g_autoptr(PlyMatch) before = ply_test_match(MAZE "board:\n1 *\n! .");
  g_assert_cmpuint(ply_state_safe_moves(before->state, 0), ==,
                   PLY_DIRECTIONS & ~PLY_MOVE_BIT(PLY_DOWN));
  g_autoptr(PlyMatch) match = walk("1 *\n! .", "D");
  g_autofree char *fate = ply_state_fate(match->state, 0);
  g_assert_cmpstr(fate, ==, "Player 1 lost: fell into a pit.");
}

static void test_no_way_out(void) {
  for (const char *const *board = (const char *[]){"1 . # *", "1 . ! *", "1 . .", "1", NULL};
       *board; board++) {
    g_autofree char *text = g_strconcat(MAZE "board:\n", *board, NULL);
    g_autoptr(PlyMatch) match = ply_test_match(text);
    g_autoptr(PlyExplanation) why = ply_test_explain(match, 0);
    ply_test_assert_matches(ply_explanation_reason(why), "No way leads to a goal*");
    ply_test_play(match, 1);
    g_autofree char *fate = ply_state_fate(match->state, 0);
    g_assert_cmpstr(fate, ==, "Player 1 stalled: no way leads to a goal.");
  }
}

static void test_wandering_ends(void) {
  g_autoptr(PlyMatch) match = ply_test_match(MAZE "player 1: script moves=2000L\nboard:\n1 *");
  ply_test_play(match, 2000);
  g_assert_cmpint(match->state->players[0].outcome, ==, PLY_STALLED);
  g_assert_cmpuint(match->state->tick, ==, 1000);
}

/* Each count is binomial, and may be four standard deviations from its mean. */
static void test_slip(void) {
  g_autoptr(PlyMatch) start = ply_test_match(MAZE "rules: slip=0.2\nboard:\n* . .\n. 1 .\n. . .");
  const PlyGrid *maze = ply_grid_of(start->state);
  int counts[4] = {0};
  for (guint64 seed = 0; seed < 10000; seed++) {
    g_autoptr(PlyState) state = ply_state_copy(start->state);
    ply_state_advance(state, (PlyMove[PLY_MAX_PLAYERS]){PLY_RIGHT}, &(PlyChance){seed});
    PlyMove way =
        ply_grid_move_between(maze, ply_maze_walker(maze), ply_maze_walker(ply_grid_of(state)));
    g_assert_cmpint(way != PLY_RIGHT, ==, state->players[0].events == PLY_EVENT_SLIP);
    counts[way]++;
  }
  g_assert_cmpint(ABS(counts[PLY_UP] - 1000), <, 120);
  g_assert_cmpint(ABS(counts[PLY_DOWN] - 1000), <, 120);
  g_assert_cmpint(counts[PLY_LEFT], ==, 0);
}

static int count_loops(const PlyGrid *maze) {
  int edges = 0, cells = 0;
  for (int cell = 0; cell < ply_grid_n_cells(maze); cell++)
    if (ply_maze_is_open(maze, cell)) {
      cells++;
      edges += ply_maze_is_open(maze, cell + 1) + ply_maze_is_open(maze, cell + maze->stride);
    }
  return edges - cells + 1;
}

static void test_standard_start(void) {
  PlySetup setup = ply_setup_defaults(&ply_maze_game);
  for (guint64 seed = 1; seed <= 50; seed++) {
    g_autoptr(PlyState) state = ply_state_start(&setup, seed, NULL);
    g_autofree char *picture = picture_of(state);
    g_assert_nonnull(strpbrk(picture, "23456789"));
    g_assert_cmpint(count_loops(ply_grid_of(state)), >, 0);
  }
  for (int size = 1; size < 64; size++) {
    g_autofree char *text =
        g_strdup_printf(MAZE "size: %dx%d\nseed: %d", 1 + size % 8, 1 + size / 8, size);
    g_autoptr(PlyMatch) match = ply_test_match(text);
    ply_test_play(match, 64);
    g_assert_cmpint(match->state->players[0].outcome, ==, PLY_WON);
  }
  ply_test_refused(MAZE "size: 1x1", "*two cells at least*");
  ply_test_refused(MAZE "rules: slip=1.5",
                   "*slip cannot be “1.5”; it takes any number from 0 to 1*");
}

/* A stroke along the top row. */
static PlyState *edit(const PlyState *state, const char *tool, int from, int to, GError **error) {
  PlyPoint points[8];
  PlyStroke stroke = {.points = points};
  while (!g_str_equal(ply_maze_editor.tools[stroke.tool].name, tool))
    stroke.tool++;
  for (int x = from; x <= to; x++)
    points[stroke.n_points++] = (PlyPoint){(float)x + 0.5F, 0.5F};
  return ply_maze_editor.apply(state, &stroke, error);
}

static void test_editor(void) {
  static const struct {
    const char *tool;
    int from, to;
    const char *result; /* NULL for a refusal */
  } edits[] = {
      {"rough", 1, 1, "1239*"},  {"rough", 2, 2, "1.49*"}, {"rough", 3, 3, "1.3.*"},
      {"rough", 1, 2, "1559*"},  {"rough", 2, 3, "1.33*"}, {"wall", 1, 2, "1##9*"},
      {"pit", 3, 3, "1.3!*"},    {"goal", 1, 1, "1*39*"},  {"erase", 2, 4, "1...."},
      {"walker", 2, 2, "..19*"}, {"walker", 4, 4},         {"wall", 0, 1},
  };
  g_autoptr(PlyMatch) match = ply_test_match(MAZE "board:\n1 . 3 9 *");
  for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(PlyState) edited =
        edit(match->state, edits[i].tool, edits[i].from, edits[i].to, &error);
    g_autofree char *picture = edited ? picture_of(edited) : NULL;
    g_assert_cmpstr(picture, ==, edits[i].result);
    g_assert_true((error == NULL) == (edited != NULL));
  }
}

void add_rule_tests(void) {
  g_test_add_func("/maze/rules/costs", test_costs);
  g_test_add_func("/maze/rules/pit", test_pit);
  g_test_add_func("/maze/rules/no-way-out", test_no_way_out);
  g_test_add_func("/maze/rules/wandering-ends", test_wandering_ends);
  g_test_add_func("/maze/rules/slip", test_slip);
  g_test_add_func("/maze/rules/standard-start", test_standard_start);
  g_test_add_func("/maze/editor", test_editor);
}
