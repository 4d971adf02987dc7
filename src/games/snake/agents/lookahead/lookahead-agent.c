/* `lookahead` as an agent: its parameters, its automatic depth and its table. */
#include "games/snake/agents/lookahead/lookahead.h"

#define DEFAULT_DEPTH 8

/* Paths are listed only while that is of use: to be shown, or to be shared out among threads. */
#define PATHS_FOR_TRACE 500000
#define PATHS_PER_THREAD 128

enum { DEPTH, BUDGET, TIES, DEAD_ENDS, FREEDOM, THREADS };
enum { TIES_RANDOM, TIES_FIRST };
enum { DEAD_ENDS_DROP, DEAD_ENDS_KEEP };
enum { MEMORY_DEPTH };

/* A turn holds the depth in its memory, and a budget in nodes as its effort. */
G_STATIC_ASSERT(MEMORY_DEPTH < PLY_MEMORY_SLOTS && PLY_MAX_NODES <= G_MAXUINT32);

static gboolean look_ahead(const PlyRequest *request, PlyTrace *trace, int depth,
                           PlyDecision *decision, GError **error) {
  const PlyGrid *grid = ply_grid_of(request->state);
  int threads = ply_request_param(request, THREADS);
  g_autoptr(PlySnake) snake = ply_snake_new(grid);
  g_autoptr(GArray) paths = g_array_sized_new(FALSE, FALSE, sizeof(PlyLookaheadPath), 8);
  g_autofree guint8 *explored = trace ? g_new0(guint8, ply_grid_n_cells(grid)) : NULL;
  PlyLookahead search = {
      .request = request,
      .trace = trace,
      .depth = depth,
      .draws_ties = ply_request_param(request, TIES) == TIES_RANDOM,
      .keeps_dead_ends = ply_request_param(request, DEAD_ENDS) == DEAD_ENDS_KEEP,
      .weighs_freedom = ply_request_param(request, FREEDOM),
      .threads = threads,
      .snake = snake,
      .paths = paths,
      .enough_paths = trace ? PATHS_FOR_TRACE : 1 + PATHS_PER_THREAD * (threads - 1),
      .explored = explored,
      .shown = G_MAXUINT,
  };
  g_array_append_val(paths, ((PlyLookaheadPath){.tick = 0}));
  ply_lookahead_explore(&search);
  if (!ply_lookahead_finish(&search, error))
    return FALSE;
  decision->nodes = search.nodes;
  ply_lookahead_choose(&search, decision);
  return TRUE;
}

/* The budget in nodes. One in time is worth what this machine searches in that time, which the
 * turn records so that it can be asked again. */
static guint64 node_budget(const PlyRequest *request, PlyDecision *decision, gint64 microseconds) {
  const PlyParamValue *budget = &request->params->values[BUDGET];
  if (!budget->milliseconds)
    return budget->number;
  guint64 bought = decision->nodes * budget->number * 1000 / MAX(microseconds, 1);
  gboolean is_recorded = request->recorded && request->recorded->effort;
  decision->turn.effort = is_recorded ? request->recorded->effort : CLAMP(bought, 1, PLY_MAX_NODES);
  return decision->turn.effort;
}

/* The search that is weighed against the budget is untraced, so watching changes nothing. */
static gboolean look_ahead_on_budget(const PlyRequest *request, PlyDecision *decision,
                                     GError **error) {
  gint32 *remembered = &decision->turn.memory.slots[MEMORY_DEPTH];
  int depth = *remembered;
  if (depth < 1 || depth > PLY_LOOKAHEAD_MAX_DEPTH)
    depth = DEFAULT_DEPTH;
  gint64 start = g_get_monotonic_time();
  if (!look_ahead(request, NULL, depth, decision, NULL)) {
    /* A depth that suited a corridor may be past the limit in the open. */
    depth = DEFAULT_DEPTH;
    start = g_get_monotonic_time();
    if (!look_ahead(request, NULL, depth, decision, error))
      return FALSE;
  }
  guint64 budget = node_budget(request, decision, g_get_monotonic_time() - start);
  int change = (5 * decision->nodes < budget) - (decision->nodes > budget);
  *remembered = CLAMP(depth + change, 1, PLY_LOOKAHEAD_MAX_DEPTH);
  return !request->trace || look_ahead(request, request->trace, depth, decision, error);
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  int depth = ply_request_param(request, DEPTH);
  if (depth == PLY_PARAM_AUTO)
    return look_ahead_on_budget(request, decision, error);
  return look_ahead(request, request->trace, depth, decision, error);
}

static const PlyChoice ties[] = {{"random", N_("Seeded draw")}, {"first", N_("First option")}, {0}};
static const PlyChoice dead_ends[] = {{"drop", N_("Drop")}, {"keep", N_("Keep")}, {0}};

static const PlyParamSpec params[] = {
    [DEPTH] = {"depth", N_("Depth"), N_("How many ticks ahead it looks"), PLY_PARAM_AUTO_INT,
               G_STRINGIFY(DEFAULT_DEPTH), 1, PLY_LOOKAHEAD_MAX_DEPTH},
    [BUDGET] = {"budget", N_("Budget"),
                N_("The nodes or the time that an automatic depth aims to stay under"),
                PLY_PARAM_BUDGET, "20000", 1, PLY_MAX_NODES / 2.0},
    [TIES] = {"ties", N_("Ties"), N_("How it chooses among options that score the same"),
              PLY_PARAM_CHOICE, "random", .choices = ties},
    [DEAD_ENDS] = {"dead-ends", N_("Dead ends"), N_("Whether paths that die early count too"),
                   PLY_PARAM_CHOICE, "drop", .choices = dead_ends},
    [FREEDOM] = {"freedom", N_("Freedom"), N_("Weights each step by the moves left after it"),
                 PLY_PARAM_CHOICE, "off", .choices = ply_choices_off_on},
    [THREADS] = {"threads", N_("Threads"), N_("Splits the search; the result is the same"),
                 PLY_PARAM_INT, "1", 1, 64},
    {0},
};

static const char *const code[] = {
    [PLY_LOOKAHEAD_TICK] = N_("for tick in 1 … depth"),
    [PLY_LOOKAHEAD_PATH] = N_("  for each path, for each move"),
    [PLY_LOOKAHEAD_ADVANCE] = N_("    advance head and tail"),
    [PLY_LOOKAHEAD_COLLIDE] = N_("    if it collides: score 0, end it"),
    [PLY_LOOKAHEAD_EAT] = N_("    if it eats: score 100 / tick"),
    [PLY_LOOKAHEAD_OTHERWISE] = N_("    otherwise: score 1"),
    [PLY_LOOKAHEAD_KEEP] = N_("keep the paths that live longest"),
    [PLY_LOOKAHEAD_RAISE] = N_("raise their best scores to the root"),
    [PLY_LOOKAHEAD_PLAY] = N_("play the best path’s first move"),
    NULL,
};

static const char *const variables[] = {"depth", "ahead", "paths", "worth", "longest", NULL};

const PlyAgent ply_lookahead_agent = {
    .name = "lookahead",
    .label = N_("Lookahead"),
    .summary =
        N_("Tries every path for a few ticks, and takes the one that eats soonest and lives"),
    .params = params,
    .code = code,
    .variables = variables,
    .decide = decide,
    .explain_node = ply_lookahead_explain_node,
};
