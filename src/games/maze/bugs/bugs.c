/* Each entry's data lists the styles of plain search that are its variants. */
#include "games/maze/bugs/bugs.h"

#include "games/maze/agents/search/heuristic.h"
#include "games/maze/bugs/plain-search.h"

/* The share by which the order of ties may change the count of a search that repeats itself. */
#define SLACK 0.1

/* What `params` make of h: 0 if it plays no part. */
static double weight_of(const PlyParams *params) {
  int metric = ply_params_find(params, "heuristic"), weight = ply_params_find(params, "weight");
  if (metric < 0 || params->values[metric].number == PLY_ZERO)
    return 0;
  return weight < 0 ? 1 : ply_param_value_real(params->values[weight]);
}

static PlyPlainSearch style_of(const PlyBugQuestion *question, int index) {
  PlyPlainSearch style = ((const PlyPlainSearch *)question->data)[index];
  if (style.weight > 0) {
    const PlyParams *params = question->params;
    style.weight *= weight_of(params);
    style.is_euclidean =
        params->values[ply_params_find(params, "heuristic")].number == PLY_EUCLIDEAN;
  }
  return style;
}

/* After the first tick a walker may be keeping to an earlier plan, and searching no more. */
static gboolean must_search(const PlyBugQuestion *question) {
  return question->state->tick == 0;
}

/* A bot may leave out the goal, the start or both, and may count a goal that it never took. */
static void give_counts(const PlyBugQuestion *question, const PlyPlainSearch *style,
                        PlyNodeRange taken, PlyBugAnswer *answer) {
  static const int late[] = {0, -1, -2}, early[] = {0, -1, 1};
  for (guint i = 0; i < G_N_ELEMENTS(late); i++) {
    int change = style->tests_early ? early[i] : late[i];
    answer->counts[answer->n_counts++] =
        must_search(question) ? (PlyNodeRange){(guint32)MAX((int)taken.least + change, 0),
                                               (guint32)MAX((gint64)taken.most + change, 0)}
                              : (PlyNodeRange){0, G_MAXUINT32};
  }
}

/* With ties broken in any way. */
static void answer_loosely(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  const PlyGrid *maze = ply_grid_of(question->state);
  PlyPlainSearch style = style_of(question, variant);
  gboolean is_orderly = ply_plain_search_is_orderly(&style);
  if (!ply_plain_search_suits(maze))
    return;
  /* What is left of a best path is a best path, but of any other plan nothing can be said. */
  answer->moves =
      is_orderly || must_search(question) ? ply_plain_search_moves(maze, &style) : PLY_DIRECTIONS;
  if (is_orderly)
    give_counts(question, &style, ply_plain_search_count(maze, &style), answer);
}

/* An A* that stops early takes as many cells as one that is lucky with ties and leaves the goal out
 * of its count. So only the manual's way to count vouches for a bot, and only a known way to
 * break ties can accuse it. */
static void answer_as_a_star(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  const PlyGrid *maze = ply_grid_of(question->state);
  answer_loosely(question, variant, answer);
  if (answer->n_counts == 0 || !must_search(question))
    return;
  g_autofree PlyHeuristic *distance = ply_heuristic_new(maze, PLY_MANHATTAN);
  guint32 on_path = (guint32)ply_heuristic_estimate(distance, ply_maze_walker(maze)) + 1;
  answer->counts[0].least = MAX(answer->counts[0].least, on_path);
  answer->n_counts = 1;
}

/* With one order of neighbours for each variant. Were any order allowed in each position, a stack
 * would explain every bot that reaches the goal. */
static void answer_in_order(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  const PlyGrid *maze = ply_grid_of(question->state);
  PlyPlainSearch style = style_of(question, variant / PLY_N_NEIGHBOUR_ORDERS);
  style.order = variant % PLY_N_NEIGHBOUR_ORDERS;
  guint32 n_taken;
  PlyMove move = ply_plain_search_play(maze, &style, &n_taken);
  answer->moves =
      move != PLY_NO_MOVE && must_search(question) ? PLY_MOVE_BIT(move) : PLY_DIRECTIONS;
  if (style.ties >= PLY_TIES_BY_CELL ||
      style.adds == PLY_ADDS_NO_DEARER) /* that leaves open which way to a cell wins */
    answer->moves |= question->reference->moves;
  give_counts(
      question, &style,
      (PlyNodeRange){n_taken, move == PLY_NO_MOVE && style.takes_stale ? G_MAXINT32 : n_taken},
      answer);
}

/* With the manual's order of neighbours. */
static void answer_exactly(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  answer_in_order(question, variant * PLY_N_NEIGHBOUR_ORDERS, answer);
}

/* A right bot that counts each stale entry as it skips it has the very count of one that expands
 * them. So a count tells only where the repeats multiply, and elsewhere only steps do. With h, how
 * much they multiply depends on the ties, and those styles are answered exactly. */
static void answer_repeating(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  PlyPlainSearch style = style_of(question, variant);
  answer->moves = question->reference->moves;
  if (!ply_plain_search_is_orderly(&style) || style.weight > 0 || style.adds == PLY_ADDS_CHEAPER)
    return;
  PlyNodeRange taken = ply_plain_search_count(ply_grid_of(question->state), &style);
  give_counts(
      question, &style,
      (PlyNodeRange){(guint32)ceil((1 - SLACK) * taken.least), (guint32)((1 + SLACK) * taken.most)},
      answer);
}

static gboolean allows_steps(const PlyBugQuestion *question, int variant, const PlyPoint *cells,
                             guint n_cells) {
  PlyPlainSearch style = style_of(question, variant);
  return !must_search(question) ||
         ply_plain_search_allows(ply_grid_of(question->state), &style, cells, n_cells);
}

static gboolean uses_h(const PlyParams *params, int variant) {
  return weight_of(params) > 0;
}

static gboolean is_admissible(const PlyParams *params, int variant) {
  return weight_of(params) > 0 && weight_of(params) <= 1;
}

#define STYLES(...) ((const PlyPlainSearch[]){__VA_ARGS__})
#define VARIANTS(function, ...)                                                                    \
  .answer = (function), .data = STYLES(__VA_ARGS__), .n_variants = G_N_ELEMENTS(STYLES(__VA_ARGS__))
#define LOOSELY(...) VARIANTS(answer_loosely, __VA_ARGS__), .allows_steps = allows_steps
#define EXACTLY(...) VARIANTS(answer_exactly, __VA_ARGS__)
#define IN_EACH_ORDER(...)                                                                         \
  .answer = answer_in_order, .data = STYLES(__VA_ARGS__),                                          \
  .n_variants = G_N_ELEMENTS(STYLES(__VA_ARGS__)) * PLY_N_NEIGHBOUR_ORDERS
#define IN_TUPLES(...)                                                                             \
  {__VA_ARGS__, .ties = PLY_TIES_BY_CELL}, {                                                       \
    __VA_ARGS__, .ties = PLY_TIES_BY_G                                                             \
  }
#define WITH_ANY_TIES(...) {__VA_ARGS__}, IN_TUPLES(__VA_ARGS__)

#define DFS .takes = PLY_TAKES_NEWEST, .ties = PLY_TIES_NEWEST
#define BFS .counts_moves = TRUE
#define UNIFORM_COST .weight = 0
#define GREEDY .weight = 1, .omits_g = TRUE
#define A_STAR .weight = 1
#define EARLY .tests_early = TRUE

/* Causes that several searches share. */

#define STACK_FOR_QUEUE                                                                            \
  "stack-for-queue",                                                                               \
      N_("It takes the newest cell from its frontier, which makes it a depth-first search: look "  \
         "for a pop() from the end of a list, where a queue or a heap is meant.")

#define ON_A_STACK                                                                                 \
  { STACK_FOR_QUEUE, IN_EACH_ORDER({DFS, .adds = PLY_ADDS_NEW}, {DFS}) }
#define ON_A_STACK_WITH_COSTS(search)                                                              \
  {                                                                                                \
    STACK_FOR_QUEUE,                                                                               \
        EXACTLY({DFS, .adds = PLY_ADDS_CHEAPER}, {DFS, .adds = PLY_ADDS_CHEAPER, .reopens = TRUE}, \
                {search, .takes = PLY_TAKES_HEAP_END, .adds = PLY_ADDS_CHEAPER})                   \
  }

#define EXPANDS_TWICE                                                                              \
  "expands-twice",                                                                                 \
      N_("It expands some cells more than once, which wastes work: look for where it marks a "     \
         "cell as seen, and make it skip a cell that it has already taken."),                      \
      .shows_only_in_work = TRUE
#define REPEATING(...) VARIANTS(answer_repeating, __VA_ARGS__), .allows_steps = allows_steps
#define STALE .takes_stale = TRUE

#define GOAL_TEST_EARLY                                                                            \
  "goal-test-early",                                                                               \
      N_("It stops when it adds a goal to the frontier, before it can know that no way is "        \
         "cheaper: move the goal test to where a cell is taken.")

#define IGNORES_COST                                                                               \
  "ignores-cost",                                                                                  \
      N_("It pays no heed to rough ground: check that g grows by the cost of each cell entered, "  \
         "not by 1, and that the frontier is ordered with g.")

#define NO_HEURISTIC                                                                               \
  "no-heuristic",                                                                                  \
      N_("It searches in every direction alike, as if h were 0: check that the heuristic gives "   \
         "the distance to the goal, and that the frontier is ordered with it.")

#define TRAPS .position = ply_maze_draw_trap, .n_sizes = PLY_MAZE_N_TRAP_SIZES

/* A search that promises no cheapest path loses nothing by testing for the goal early. */

static const PlyBugList dfs = {
    .agent = "dfs",
    .right = {LOOSELY({DFS}, {DFS, .adds = PLY_ADDS_NEW}, {DFS, EARLY},
                      {DFS, .adds = PLY_ADDS_NEW, EARLY})},
    .bugs =
        (const PlyBug[]){
            {"queue-for-stack",
             N_("It takes the oldest cell from its frontier, which makes it a breadth-first "
                "search: take from the same end that you add to."),
             LOOSELY({BFS}, {BFS, EARLY}), .shows_only_in_work = TRUE},
            {EXPANDS_TWICE, REPEATING({DFS, STALE})},
            {0},
        },
    TRAPS,
};

static const PlyBugList bfs = {
    .agent = "bfs",
    .right = {LOOSELY({BFS}, {BFS, EARLY})},
    .bugs =
        (const PlyBug[]){
            ON_A_STACK,
            {EXPANDS_TWICE,
             REPEATING({BFS, STALE}, {BFS, STALE, EARLY}, {BFS, STALE, .adds = PLY_ADDS_ALL})},
            {0},
        },
    TRAPS,
};

static const PlyBugList uniform_cost = {
    .agent = "uniform-cost",
    .right = {LOOSELY({UNIFORM_COST})},
    .bugs =
        (const PlyBug[]){
            ON_A_STACK,
            ON_A_STACK_WITH_COSTS(UNIFORM_COST),
            {GOAL_TEST_EARLY, LOOSELY({UNIFORM_COST, EARLY}), .shows_only_in_work = TRUE},
            {IGNORES_COST, LOOSELY({BFS})},
            {EXPANDS_TWICE,
             REPEATING({UNIFORM_COST, STALE}, {UNIFORM_COST, STALE, .ties = PLY_TIES_BY_CELL},
                       {UNIFORM_COST, STALE, .ties = PLY_TIES_NEWEST},
                       {UNIFORM_COST, STALE, .adds = PLY_ADDS_NO_DEARER},
                       {UNIFORM_COST, STALE, .adds = PLY_ADDS_ALL})},
            {0},
        },
    TRAPS,
};

static const PlyBugList greedy = {
    .agent = "greedy",
    .right = {LOOSELY({GREEDY}, {GREEDY, EARLY})},
    .bugs =
        (const PlyBug[]){
            ON_A_STACK,
            {NO_HEURISTIC, IN_EACH_ORDER({BFS}), .applies = uses_h},
            {"takes-worst",
             N_("It takes the cell that looks farthest from a goal: look for a max where min is "
                "meant, or a pop() from the wrong end of a sorted list."),
             IN_EACH_ORDER({GREEDY, .adds = PLY_ADDS_NEW, .takes = PLY_TAKES_GREATEST},
                           {GREEDY, .takes = PLY_TAKES_GREATEST, .ties = PLY_TIES_NEWEST}),
             .applies = uses_h},
            /* By its moves alone, this could as well be A*. */
            {NO_HEURISTIC, LOOSELY({UNIFORM_COST}), .applies = uses_h, .shows_only_in_work = TRUE},
            {EXPANDS_TWICE, REPEATING({GREEDY, STALE})},
            {0},
        },
    TRAPS,
};

#define WEIGHT(factor)                                                                             \
  {.weight = (factor)}, {                                                                          \
    .weight = (factor), .reopens = TRUE                                                            \
  }

static const PlyBugList a_star = {
    .agent = "a-star",
    .right = {VARIANTS(answer_as_a_star, WEIGHT(1)), .allows_steps = allows_steps},
    .bugs =
        (const PlyBug[]){
            ON_A_STACK,
            ON_A_STACK_WITH_COSTS(A_STAR),
            {GOAL_TEST_EARLY, IN_EACH_ORDER({A_STAR, EARLY}), .applies = is_admissible,
             .shows_only_in_work = TRUE},
            {GOAL_TEST_EARLY, EXACTLY(IN_TUPLES(A_STAR, EARLY)), .applies = is_admissible,
             .shows_only_in_work = TRUE},
            {IGNORES_COST, LOOSELY({A_STAR, BFS}, {BFS})},
            {IGNORES_COST, EXACTLY({GREEDY, .adds = PLY_ADDS_CHEAPER}), .applies = is_admissible},
            {NO_HEURISTIC, LOOSELY({UNIFORM_COST}), .applies = uses_h, .shows_only_in_work = TRUE},
            {"overestimates",
             N_("Its heuristic can exceed the cost that remains, so it settles for a dearer path: "
                "look for a factor on h, a distance that is left squared, or h added into g."),
             LOOSELY(WEIGHT(2), WEIGHT(1.5), WEIGHT(3), WEIGHT(4), WEIGHT(5), WEIGHT(9), WEIGHT(10),
                     {.weight = 100}, {A_STAR, .squares_h = TRUE},
                     {A_STAR, .squares_h = TRUE, .reopens = TRUE}, {A_STAR, .sums_h = TRUE}),
             .applies = is_admissible},
            {EXPANDS_TWICE, IN_EACH_ORDER({A_STAR, STALE}), .applies = is_admissible},
            {EXPANDS_TWICE, EXACTLY(IN_TUPLES(A_STAR, STALE)), .applies = is_admissible},
            {EXPANDS_TWICE,
             EXACTLY(WITH_ANY_TIES(A_STAR, STALE, .adds = PLY_ADDS_NO_DEARER),
                     WITH_ANY_TIES(A_STAR, STALE, .adds = PLY_ADDS_NO_DEARER, .looks_up_g = TRUE),
                     WITH_ANY_TIES(A_STAR, STALE, .adds = PLY_ADDS_ALL)),
             .applies = is_admissible},
            {EXPANDS_TWICE, REPEATING({A_STAR, STALE}, {A_STAR, STALE, .adds = PLY_ADDS_NO_DEARER},
                                      {A_STAR, STALE, .adds = PLY_ADDS_CHEAPER},
                                      {A_STAR, STALE, .adds = PLY_ADDS_ALL})},
            {0},
        },
    TRAPS,
};

const PlyBugList *const ply_maze_bug_lists[] = {&dfs, &bfs, &uniform_cost, &greedy, &a_star, NULL};
