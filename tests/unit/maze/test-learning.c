/* Value iteration and Q-learning. */
#include "suite.h"

#include <math.h>

#define BOOK "rules: slip=0.2\nboard:\n. . . *\n. # . !\n1 . . .\n"

static const double book_utilities[3][4] = {
    {0.812, 0.868, 0.918, 1}, {0.762, NAN, 0.660, -1}, {0.705, 0.655, 0.611, 0.388}};
static const char *const book_policy[] = {"RRR.", "U.U.", "ULLL"};

static PlyMatch *match_of(const char *player, const char *lines) {
  g_autofree char *text = g_strdup_printf("game: maze\nplayer 1: %s\n%s", player, lines);
  return ply_test_match(text);
}

static PlyExplanation *explain(const char *player, const char *lines) {
  g_autoptr(PlyMatch) match = match_of(player, lines);
  return ply_test_explain(match, 0);
}

static PlyStatus walk(const char *player, const char *lines) {
  g_autoptr(PlyMatch) match = match_of(player, lines);
  ply_test_play(match, 5000);
  return match->state->players[0];
}

/* The best that the board shows on a cell, or NAN. */
static double value_on(const PlyScene *scene, int x, int y) {
  double best = NAN;
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    if (shape->kind == PLY_SHAPE_VALUE && (int)shape->x == x && (int)shape->y == y)
      best = fmax(best, shape->strength);
  }
  return best;
}

static PlyMoveSet arrows_on(const PlyScene *scene, int x, int y) {
  PlyMoveSet moves = 0;
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    if (shape->kind == PLY_SHAPE_ARROW && (int)shape->x == x && (int)shape->y == y)
      moves |= PLY_MOVE_BIT(shape->direction);
  }
  return moves;
}

static void assert_shows_the_book(const PlyExplanation *explanation, double margin) {
  g_autoptr(PlyScene) scene = ply_explanation_describe(explanation, NULL);
  for (int y = 0; y < 3; y++)
    for (int x = 0; x < 4; x++) {
      char letter = book_policy[y][x];
      g_assert_cmpuint(arrows_on(scene, x, y), ==,
                       letter == '.' ? 0 : PLY_MOVE_BIT(ply_move_from_letter(letter)));
      if (isnan(book_utilities[y][x]))
        g_assert_true(isnan(value_on(scene, x, y)));
      else
        g_assert_cmpfloat_with_epsilon(value_on(scene, x, y), book_utilities[y][x], margin);
    }
}

static void test_book_utilities(void) {
  g_autoptr(PlyExplanation) explanation = explain("value-iteration", BOOK);
  assert_shows_the_book(explanation, 1e-6);
  ply_test_assert_matches(ply_explanation_reason(explanation),
                          "*up is worth 0.705, against 0.671 for going left.");
}

/* By hand: −0.04 + 0.8 beside the goal, and then −0.04 + 0.8 + 0.1 × 0.76 − 0.1 × 0.04. */
static void test_a_sweep_is_a_layer(void) {
  static const double expected[][3] = {{-0.04, 0.76, -0.04}, {0.56, 0.832, 0.464}};
  g_autoptr(PlyExplanation) explanation = explain("value-iteration", BOOK);
  const PlyCurve *curve = ply_trace_get_curve(explanation->trace);
  guint step = 0;
  for (guint sweep = 0; sweep < 2; sweep++) {
    step = ply_trace_stride(explanation->trace, step, PLY_STRIDE_LEVEL, TRUE);
    g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, step);
    g_autoptr(PlyScene) scene = ply_explanation_describe(explanation, moment);
    g_assert_cmpfloat_with_epsilon(value_on(scene, 1, 0), expected[sweep][0], 1e-6);
    g_assert_cmpfloat_with_epsilon(value_on(scene, 2, 0), expected[sweep][1], 1e-6);
    g_assert_cmpfloat_with_epsilon(value_on(scene, 2, 1), expected[sweep][2], 1e-6);
    g_assert_cmpuint(ply_curve_count_at(curve, step - 1), ==, sweep);
    g_assert_cmpuint(ply_curve_count_at(curve, step), ==, sweep + 1);
    g_assert_cmpfloat_with_epsilon(ply_curve_point(curve, sweep).value, sweep ? 0.6 : 0.76, 1e-9);
  }
  g_autoptr(PlyMoment) update = ply_moment_new(explanation->trace, 26);
  g_assert_cmpstr(update->remark, ==,
                  "Q(→) = −0.04 + 1 × (0.8 × 1.000 + 0.1 × 0.760 + 0.1 × −0.040) = 0.832");
}

/* A second solver, which reads only the picture: policy iteration, with Gaussian elimination. */

enum { WIDTH = 6, HEIGHT = 5, N = WIDTH * HEIGHT };

typedef struct {
  char marks[N];
  double slip, step, discount;
} World;

/* One row of the linear system: the chances of each cell, and then the reward. */
static void write_outcomes(const World *world, int cell, int move, double row[N + 1]) {
  memset(row, 0, (N + 1) * sizeof *row);
  for (int turn = -1; turn <= 1; turn++) {
    int way = (move + turn + 4) % 4;
    int x = cell % WIDTH + (way == 1) - (way == 3), y = cell / WIDTH + (way == 2) - (way == 0);
    int mark = x < 0 || y < 0 || x >= WIDTH || y >= HEIGHT ? '#' : world->marks[y * WIDTH + x];
    double chance = turn == 0 ? 1 - world->slip : world->slip / 2;
    row[mark == '#' ? cell : y * WIDTH + x] += chance * world->discount;
    row[N] += chance * world->step * (g_ascii_isdigit(mark) ? mark - '0' : 1);
  }
}

static double value_of_move(const World *world, int cell, int move, const double utility[N]) {
  double row[N + 1];
  write_outcomes(world, cell, move, row);
  for (int other = 0; other < N; other++)
    row[N] += row[other] * utility[other];
  return row[N];
}

static void evaluate_policy(const World *world, const int policy[N], double utility[N]) {
  double rows[N][N + 1] = {0};
  for (int cell = 0; cell < N; cell++) {
    if (strchr("#*!", world->marks[cell]))
      rows[cell][N] = (world->marks[cell] == '*') - (world->marks[cell] == '!');
    else
      write_outcomes(world, cell, policy[cell], rows[cell]);
    rows[cell][cell] -= 1;
  }
  for (int pivot = 0; pivot < N; pivot++)
    for (int row = 0; row < N; row++) {
      double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
      for (int column = 0; column <= N; column++)
        rows[row][column] -= factor * rows[pivot][column];
    }
  for (int cell = 0; cell < N; cell++)
    utility[cell] = -rows[cell][N] / rows[cell][cell];
}

static void iterate_policy(const World *world, double utility[N]) {
  int policy[N] = {0};
  for (gboolean has_changed = TRUE; has_changed;) {
    has_changed = FALSE;
    evaluate_policy(world, policy, utility);
    for (int cell = 0; cell < N; cell++)
      for (int move = 0; move < 4; move++)
        if (value_of_move(world, cell, move, utility) >
            value_of_move(world, cell, policy[cell], utility) + 1e-9) {
          policy[cell] = move;
          has_changed = TRUE;
        }
  }
}

static void test_against_policy_iteration(void) {
  PlyRng rng = {17};
  for (int trial = 0; trial < 60; trial++) {
    World world = {.slip = ply_rng_below(&rng, 5) / 4.0,
                   ply_rng_below(&rng, 8) / 20.0 - 0.3,
                   0.5 + ply_rng_below(&rng, 10) / 20.0};
    int start = ply_rng_below(&rng, N), goal = (start + 1 + ply_rng_below(&rng, N - 1)) % N;
    g_autoptr(GString) lines = g_string_new(NULL);
    g_string_printf(lines, "rules: slip=%g\nboard:\n", world.slip);
    for (int cell = 0; cell < N; cell++) {
      world.marks[cell] = cell == start  ? '1'
                          : cell == goal ? '*'
                                         : "........###29!"[ply_rng_below(&rng, 14)];
      g_string_append_printf(lines, "%c%c", world.marks[cell], (cell + 1) % WIDTH ? ' ' : '\n');
    }
    g_autofree char *player =
        g_strdup_printf("value-iteration step=%.2f discount=%.2f", world.step, world.discount);
    g_autoptr(PlyMatch) match = match_of(player, lines->str);
    PlyDecision decision = ply_test_decide(match, 0);
    double utility[N];
    iterate_policy(&world, utility);
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      g_assert_cmpfloat_with_epsilon(ply_test_score(&decision, move),
                                     value_of_move(&world, start, move, utility), 1e-4);
  }
}

static void test_without_slip_it_is_uniform_cost(void) {
  for (int seed = 1; seed <= 8; seed++) {
    g_autofree char *lines = g_strdup_printf("seed: %d\n", seed);
    g_autoptr(PlyMatch) match = match_of("value-iteration", lines);
    PlyDecision decision = ply_test_decide(match, 0);
    int cost = walk("uniform-cost", lines).score;
    g_assert_cmpfloat_with_epsilon(ply_test_score(&decision, decision.turn.move), 1 - 0.04 * cost,
                                   1e-9);
    g_assert_cmpint(walk("value-iteration", lines).score, ==, cost);
  }
}

static void test_ties_lead_out(void) {
  g_assert_cmpint(walk("value-iteration step=0", "").outcome, ==, PLY_WON);
  g_assert_cmpint(walk("value-iteration step=0", "rules: slip=0.2\n").outcome, ==, PLY_WON);
  g_assert_cmpint(walk("value-iteration step=0", BOOK).outcome, ==, PLY_WON);
  g_assert_cmpint(walk("q-learning step=0 episodes=500", "board:\n1 . .\n# # .\n* . .\n").outcome,
                  ==, PLY_WON);
  /* The sweeps end long before the goal is felt at the start. */
  g_autoptr(GString) corridor = g_string_new("board:\n1");
  for (int i = 0; i < 100; i++)
    g_string_append(corridor, i < 99 ? " ." : " *\n");
  g_assert_cmpint(walk("value-iteration discount=0.5", corridor->str).score, ==, 100);
}

static void assert_refuses(const char *player, const char *lines, const char *pattern) {
  g_autoptr(PlyMatch) match = match_of(player, lines);
  g_autoptr(GError) error = NULL;
  g_assert_false(ply_test_step(match, NULL, &error));
  g_assert_error(error, PLY_ERROR, PLY_ERROR_AGENT);
  ply_test_assert_matches(error->message, pattern);
}

static void assert_says(const char *player, const char *lines, const char *pattern) {
  g_autoptr(PlyExplanation) explanation = explain(player, lines);
  ply_test_assert_matches(ply_explanation_reason(explanation), pattern);
}

static void test_no_convergence(void) {
  assert_refuses("value-iteration step=0.01", BOOK, "*cannot converge*positive step*");
  assert_refuses("q-learning step=0.01", BOOK, "*cannot converge*positive step*");
  assert_refuses("value-iteration step=1 discount=0.999999", "board:\n1 *\n", "*still changing*");
  assert_says("value-iteration", "board:\n1 . # *\n", "The walker has no way out.*");
  assert_says("q-learning", "board:\n1 . # *\n", "The walker has no way out.*");
  assert_says("value-iteration discount=0.5", "board:\n1 . # *\n", "*worth -0.08. No way leads*");
  /* A sealed room does not count. Nor can a walker stay where every move may slip into an exit. */
  assert_says("value-iteration", "board:\n. . # 1 *\n", "*right is worth 0.96, against*");
  assert_says("value-iteration step=0", "rules: slip=0.2\nboard:\n. . . *\n. # . !\n1 . . .\n",
              "*is worth 1, and going * very nearly as much.");
  assert_says("value-iteration step=0.1", "rules: slip=0.2\nboard:\n* 1 *\n",
              "*up or down is worth the same, 1.5.");
}

static void test_rewards_decide_where_it_ends(void) {
  assert_says("value-iteration step=-1", "board:\n! 1 . . . *\n",
              "*left is worth -2, against*end in a pit*");
  assert_says("value-iteration step=0.5 discount=0.9", "board:\n1 . *\n", "*never reach an exit*");
}

static void test_last_picture_is_true_past_the_limits(void) {
  enum { SIDE = 84 };
  g_autoptr(GString) lines = g_string_new("board:\n");
  for (int cell = 0; cell < SIDE * SIDE; cell++)
    g_string_append_printf(lines, "%c%c",
                           cell == 0                 ? '1'
                           : cell == SIDE * SIDE - 1 ? '*'
                                                     : '.',
                           (cell + 1) % SIDE ? ' ' : '\n');
  g_autoptr(PlyExplanation) explanation = explain("value-iteration", lines->str);
  g_autoptr(PlyScene) scene = ply_explanation_describe(explanation, NULL);
  g_assert_true(ply_trace_is_cut_short(explanation->trace));
  g_assert_cmpuint(ply_trace_get_curve(explanation->trace)->points->len, >, 2 * (SIDE - 1));
  for (int x = 0; x < SIDE; x++) {
    g_assert_cmpfloat_with_epsilon(value_on(scene, x, 0), 1 - 0.04 * (2 * (SIDE - 1) - x), 1e-6);
    g_assert_cmpint(ply_moves_count(arrows_on(scene, x, 0)), ==, 1);
  }
}

static void test_q_learning_finds_the_book(void) {
  g_autoptr(PlyExplanation) learnt = explain("q-learning", BOOK);
  g_autoptr(PlyExplanation) exact = explain("value-iteration", BOOK);
  assert_shows_the_book(learnt, 0.06);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    g_assert_cmpfloat_with_epsilon(ply_test_score(&learnt->decision, move),
                                   ply_test_score(&exact->decision, move), 0.03);
  g_assert_cmpuint(ply_trace_get_curve(learnt->trace)->points->len, ==, 10000);
}

/* Only a move to the right ends an episode here, so it is tried once in each. */
static void test_q_update_by_hand(void) {
  static const struct {
    const char *player;
    double value;
  } cases[] = {{"q-learning episodes=1", 0.48},
               {"q-learning episodes=2", 0.72},
               {"q-learning episodes=2 steady=1", 0.6},
               {"q-learning episodes=1 rate=1 discount=0.5", 0.46}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PlyExplanation) explanation = explain(cases[i].player, "board:\n1 *\n");
    g_assert_cmpfloat_with_epsilon(ply_test_score(&explanation->decision, PLY_RIGHT),
                                   cases[i].value, 1e-9);
  }
}

static void test_q_learning_arrives(void) {
  for (int seed = 1; seed <= 4; seed++) {
    g_autofree char *lines = g_strdup_printf("seed: %d\n", seed);
    g_assert_cmpint(walk("q-learning", lines).outcome, ==, PLY_WON);
  }
}

static void test_an_episode_always_ends(void) {
  g_autoptr(PlyExplanation) explanation =
      explain("q-learning episodes=3 discount=0.9", "board:\n1 . # *\n");
  g_assert_cmpuint(explanation->decision.nodes, ==, 3 * 200);
}

static void test_a_walk_keeps_its_values(void) {
  g_autoptr(PlyMatch) match = match_of("q-learning episodes=50", BOOK);
  g_autoptr(PlyExplanation) before = ply_test_explain(match, 0);
  ply_test_play(match, 1);
  g_autoptr(PlyExplanation) after = ply_test_explain(match, 0);
  g_autoptr(PlyScene) first = ply_explanation_describe(before, NULL);
  g_autoptr(PlyScene) second = ply_explanation_describe(after, NULL);
  for (int x = 0; x < 4; x++)
    g_assert_cmpfloat(value_on(first, x, 2), ==, value_on(second, x, 2));
}

void add_learning_tests(void) {
  g_test_add_func("/maze/learning/book-utilities", test_book_utilities);
  g_test_add_func("/maze/learning/a-sweep-is-a-layer", test_a_sweep_is_a_layer);
  g_test_add_func("/maze/learning/against-policy-iteration", test_against_policy_iteration);
  g_test_add_func("/maze/learning/without-slip-it-is-uniform-cost",
                  test_without_slip_it_is_uniform_cost);
  g_test_add_func("/maze/learning/ties-lead-out", test_ties_lead_out);
  g_test_add_func("/maze/learning/no-convergence", test_no_convergence);
  g_test_add_func("/maze/learning/rewards-decide-where-it-ends", test_rewards_decide_where_it_ends);
  g_test_add_func("/maze/learning/last-picture-is-true-past-the-limits",
                  test_last_picture_is_true_past_the_limits);
  g_test_add_func("/maze/learning/q-learning-finds-the-book", test_q_learning_finds_the_book);
  g_test_add_func("/maze/learning/q-update-by-hand", test_q_update_by_hand);
  g_test_add_func("/maze/learning/q-learning-arrives", test_q_learning_arrives);
  g_test_add_func("/maze/learning/an-episode-always-ends", test_an_episode_always_ends);
  g_test_add_func("/maze/learning/a-walk-keeps-its-values", test_a_walk_keeps_its_values);
}
