/* The five searches against a plain one: a list, a scan for the best, and no heap. */
#include "suite.h"

#include <math.h>

#define SIDE 7
#define AREA (SIDE * SIDE)
#define N_MAZES 150
#define FAR 10000

typedef enum { NEWEST, OLDEST, LEAST_G, LEAST_H, LEAST_F } Taking;

typedef struct {
  const char *player;
  Taking taking;
  char metric; /* m, e or z */
  double weight;
  gboolean least_h, is_optimal;
} Subject;

static const Subject subjects[] = {
    {"dfs", NEWEST},
    {"bfs", OLDEST},
    {"uniform-cost", LEAST_G, .is_optimal = TRUE},
    {"greedy", LEAST_H, 'm'},
    {"greedy heuristic=euclidean", LEAST_H, 'e'},
    {"a-star", LEAST_F, 'm', 1, FALSE, TRUE},
    {"a-star ties=least-h", LEAST_F, 'm', 1, TRUE, TRUE},
    {"a-star heuristic=euclidean", LEAST_F, 'e', 1, FALSE, TRUE},
    {"a-star heuristic=zero", LEAST_F, 'z', 1, FALSE, TRUE},
    {"a-star weight=0.5", LEAST_F, 'm', 0.5, FALSE, TRUE},
    {"a-star weight=3", LEAST_F, 'm', 3},
};

typedef struct {
  char marks[AREA];
  int start;
} Maze;

static Maze random_maze(PlyRng *rng) {
  static const char marks[] = "..........######2359!";
  Maze maze;
  for (int cell = 0; cell < AREA; cell++)
    maze.marks[cell] = marks[ply_rng_below(rng, sizeof marks - 1)];
  for (int goals = 1 + ply_rng_below(rng, 3); goals > 0; goals--)
    maze.marks[ply_rng_below(rng, AREA)] = '*';
  maze.marks[maze.start = ply_rng_below(rng, AREA)] = '1';
  return maze;
}

static PlyMatch *match_of(const Maze *maze, const char *player) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "game: maze\nplayer 1: %s\nboard:\n", player);
  for (int y = 0; y < SIDE; y++)
    g_string_append_printf(text, "%.*s\n", SIDE, &maze->marks[y * SIDE]);
  return ply_test_match(text->str);
}

/* -1 where the move cannot go. */
static int neighbour(const Maze *maze, int cell, int move) {
  int x = cell % SIDE + (int[]){0, 1, 0, -1}[move], y = cell / SIDE + (int[]){-1, 0, 1, 0}[move];
  return x < 0 || y < 0 || x >= SIDE || y >= SIDE || strchr("#!", maze->marks[y * SIDE + x])
             ? -1
             : y * SIDE + x;
}

static int cost_of(const Maze *maze, int cell) {
  return g_ascii_isdigit(maze->marks[cell]) ? maze->marks[cell] - '0' : 1;
}

static double guess(const Maze *maze, int cell, char metric) {
  double least = FAR;
  for (int goal = 0; goal < AREA; goal++) {
    int dx = ABS(goal % SIDE - cell % SIDE), dy = ABS(goal / SIDE - cell / SIDE);
    if (maze->marks[goal] == '*')
      least = MIN(least, metric == 'm' ? dx + dy : metric == 'e' ? sqrt(dx * dx + dy * dy) : 0);
  }
  return least < FAR ? least : 0;
}

/* By relaxing every edge until none improves. FAR if there is no way. */
static int cheapest_from(const Maze *maze, int start) {
  int to_goal[AREA];
  for (int cell = 0; cell < AREA; cell++)
    to_goal[cell] = maze->marks[cell] == '*' ? 0 : FAR;
  for (int i = 0; i < AREA * AREA * 4; i++) {
    int cell = i / 4 % AREA, next = neighbour(maze, cell, i % 4);
    if (next >= 0)
      to_goal[cell] = MIN(to_goal[cell], cost_of(maze, next) + to_goal[next]);
  }
  return to_goal[start];
}

typedef struct {
  const Maze *maze;
  const Subject *subject;
  int list[AREA], count; /* the frontier, oldest first */
  int g[AREA];
  int taken[AREA], n_taken;
  int cost; /* of its path, or FAR */
} Plain;

static double rank(const Plain *plain, int index) {
  const Subject *subject = plain->subject;
  int cell = plain->list[index];
  double h = guess(plain->maze, cell, subject->metric), g = plain->g[cell];
  double ranks[] = {-index, index, g, h,
                    g + subject->weight * h + (subject->least_h ? h / 1000 : 0)};
  return ranks[subject->taking];
}

static int remove_at(Plain *plain, int index) {
  int cell = plain->list[index];
  memmove(&plain->list[index], &plain->list[index + 1],
          (gsize)(--plain->count - index) * sizeof cell);
  return cell;
}

/* With `rng`, any of those that tie. */
static int take(Plain *plain, PlyRng *rng) {
  int best = 0;
  for (int i = 1; i < plain->count; i++)
    if (rank(plain, i) < rank(plain, best) - 1e-9 ||
        (rng && rank(plain, i) == rank(plain, best) && ply_rng_below(rng, 2)))
      best = i;
  return plain->taken[plain->n_taken++] = remove_at(plain, best);
}

static void offer(Plain *plain, int cell, int g) {
  gboolean minds_cost = plain->subject->taking == LEAST_G || plain->subject->taking == LEAST_F;
  for (int i = 0; i < plain->count; i++)
    if (plain->list[i] == cell && minds_cost && g < plain->g[cell])
      plain->g[remove_at(plain, i)] = FAR;
  if (plain->g[cell] == FAR)
    plain->g[plain->list[plain->count++] = cell] = g;
}

static Plain search_plainly(const Maze *maze, const Subject *subject, PlyRng *rng) {
  Plain plain = {maze, subject, .cost = FAR};
  for (int cell = 0; cell < AREA; cell++)
    plain.g[cell] = FAR;
  offer(&plain, maze->start, 0);
  while (plain.count > 0 && plain.cost == FAR) {
    int cell = take(&plain, rng);
    if (maze->marks[cell] == '*')
      plain.cost = plain.g[cell];
    for (int move = 0, next; move < 4; move++)
      if ((next = neighbour(maze, cell, move)) >= 0)
        offer(&plain, next, plain.g[cell] + cost_of(maze, next));
  }
  return plain;
}

static int cell_at(PlyPoint point) {
  return (int)point.y * SIDE + (int)point.x;
}

/* Unless it was guided, each cell that is taken stood first on the frontier as it was shown. */
static void assert_takes(const PlyTrace *trace, const Plain *plain, gboolean is_guided) {
  int n_taken = 0, first = -1;
  for (guint step = 0; step < ply_trace_count_steps(trace); step++) {
    g_autoptr(PlyMoment) moment = ply_moment_new(trace, step);
    if (g_str_has_prefix(ply_trace_get_code(trace)->pdata[moment->line], "take")) {
      g_assert_cmpint(cell_at(moment->focus), ==, plain->taken[n_taken++]);
      g_assert_true(is_guided || cell_at(moment->focus) == first);
    }
    first = moment->queue->len > 0 ? cell_at(g_array_index(moment->queue, PlyQueued, 0).cell) : -1;
  }
  g_assert_cmpint(n_taken, ==, plain->n_taken);
}

static void test_against_plain(gconstpointer data) {
  const Subject *subject = data;
  PlyRng rng = {7};
  int n_won = 0;
  for (int i = 0; i < N_MAZES; i++) {
    Maze maze = random_maze(&rng);
    Plain plain = search_plainly(&maze, subject, NULL);
    g_autoptr(PlyMatch) match = match_of(&maze, subject->player);
    g_autoptr(PlyExplanation) why = ply_test_explain(match, 0);
    g_assert_cmpuint(why->decision.nodes, ==, plain.n_taken);
    if (i % 5 == 0)
      assert_takes(why->trace, &plain, FALSE);
    int cheapest = cheapest_from(&maze, maze.start);
    g_assert_cmpint(strstr(ply_explanation_reason(why), "none is cheaper") != NULL, ==,
                    plain.cost == cheapest && cheapest < FAR);
    ply_test_play(match, 1);
    if (!ply_state_is_over(match->state))
      g_assert_cmpuint(ply_test_decide(match, 0).nodes, ==, 0);
    ply_test_play(match, AREA);
    const PlyStatus *status = &match->state->players[0];
    g_assert_cmpint(status->outcome, ==, cheapest < FAR ? PLY_WON : PLY_STALLED);
    if (cheapest < FAR)
      g_assert_cmpint(status->score, ==, subject->is_optimal ? cheapest : plain.cost);
    n_won += cheapest < FAR;
  }
  g_assert_cmpint(n_won, >, N_MAZES / 2);
}

static void test_guide_breaks_ties(void) {
  PlyRng rng = {8};
  for (int i = 0; i < 60; i++) {
    const Subject *subject = &subjects[(int[]){2, 3, 5}[i % 3]];
    Maze maze = random_maze(&rng);
    Plain plain = search_plainly(&maze, subject, &rng);
    PlyPoint cells[AREA];
    for (int n = 0; n < plain.n_taken; n++) {
      int row = plain.taken[n] / SIDE;
      cells[n] = (PlyPoint){(float)(plain.taken[n] % SIDE), (float)row};
    }
    g_autoptr(PlyMatch) match = match_of(&maze, subject->player);
    g_autoptr(PlyTrace) trace = ply_trace_new(0);
    g_auto(PlyDecision) decision = {0};
    ply_trace_guide(trace, cells, (guint)plain.n_taken);
    g_assert_true(ply_match_decide(match, 0, NULL, trace, NULL, &decision, NULL));
    assert_takes(trace, &plain, TRUE);
  }
}

static void test_ties_are_the_cheapest_moves(void) {
  PlyRng rng = {9};
  for (int i = 0; i < N_MAZES; i++) {
    Maze maze = random_maze(&rng);
    int cheapest = cheapest_from(&maze, maze.start);
    PlyMoveSet best = 0;
    for (int move = 0, next; move < 4; move++)
      if ((next = neighbour(&maze, maze.start, move)) >= 0 &&
          cost_of(&maze, next) + cheapest_from(&maze, next) == cheapest)
        best |= PLY_MOVE_BIT(move);
    g_autoptr(PlyMatch) match = match_of(&maze, "uniform-cost");
    g_auto(PlyDecision) decision = ply_test_decide(match, 0);
    if (cheapest < FAR)
      g_assert_cmpuint(ply_decision_ties(&decision), ==, best);
  }
}

/* Off its path, it searches again from where it has landed. */
static void test_arrives_after_slipping(void) {
  for (int seed = 1; seed <= 20; seed++) {
    g_autofree char *text =
        g_strdup_printf("game: maze\nrules: slip=0.2\nsize: 9x7\nseed: %d\nplayer 1: %s", seed,
                        subjects[seed % 6].player);
    g_autoptr(PlyMatch) match = ply_test_match(text);
    ply_test_play(match, 1000);
    g_assert_cmpint(match->state->players[0].outcome, ==, PLY_WON);
  }
}

/* The plan that is kept from the last decision must not pass for another maze's. */
static void test_walkers_take_turns(void) {
  g_autoptr(PlyMatch) upper = ply_test_match("game: maze\nboard:\n1 . . .\n. . 9 .\n. . . *");
  g_autoptr(PlyMatch) lower = ply_test_match("game: maze\nboard:\n1 . 9 9\n. . 9 9\n. . . *");
  for (int tick = 0; tick < 5; tick++) {
    ply_test_play(upper, 1);
    ply_test_play(lower, 1);
  }
  g_assert_cmpint(upper->state->players[0].score, ==, 5);
  g_assert_cmpint(lower->state->players[0].score, ==, 5);
  g_assert_true(ply_state_is_over(upper->state) && ply_state_is_over(lower->state));
}

void add_search_tests(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(subjects); i++) {
    g_autofree char *path = g_strconcat("/maze/search/plain/", subjects[i].player, NULL);
    g_test_add_data_func(g_strdelimit(path, " ", '-'), &subjects[i], test_against_plain);
  }
  g_test_add_func("/maze/search/guide", test_guide_breaks_ties);
  g_test_add_func("/maze/search/ties", test_ties_are_the_cheapest_moves);
  g_test_add_func("/maze/search/slipping", test_arrives_after_slipping);
  g_test_add_func("/maze/search/taking-turns", test_walkers_take_turns);
}
