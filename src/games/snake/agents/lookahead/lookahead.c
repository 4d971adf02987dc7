/* Tries every path for some ticks, and plays the first move of the best one that stays alive. */
#include "games/snake/agents/lookahead/lookahead.h"

#define DEFAULT_DEPTH 8

/* Paths are listed only while that is of use: to be shown, or to be shared out among threads. */
#define PATHS_FOR_TRACE 500000
#define PATHS_PER_THREAD 128

enum { DEPTH, BUDGET, TIES, DEAD_ENDS, FREEDOM, THREADS };
enum { TIES_RANDOM, TIES_FIRST };
enum { DEAD_ENDS_DROP, DEAD_ENDS_KEEP };
enum { MEMORY_DEPTH };

void ply_lookahead_follow(const PlyLookahead *search, PlySnake *snake, guint32 path) {
  if (path == 0) {
    ply_snake_rewind(snake);
    return;
  }
  ply_lookahead_follow(search, snake, ply_lookahead_path(search, path)->parent);
  ply_snake_make_move(snake, ply_lookahead_path(search, path)->move);
}

/* Lists the path that is `parent`, where the walk stands, and then `move`. */
static void try_move(PlyLookahead *search, guint32 parent, PlyMove move) {
  PlySnake *snake = search->snake;
  const PlyPath *before = ply_lookahead_path(search, parent);
  PlyPath path = {before->best, parent, move, parent ? before->option : move, before->tick + 1};
  gboolean collides = ply_snake_collides(snake, move);
  if (!collides) {
    ply_snake_make_move(snake, move);
    path.best = ply_lookahead_extend(search, snake, path.best);
    path.is_open = !ply_snake_is_full(snake);
  }
  g_array_append_val(search->paths, path);
  search->nodes++;
  if (search->trace)
    ply_lookahead_tell_step(search, search->paths->len - 1, collides);
  if (!collides)
    ply_snake_unmake_move(snake);
}

/* Makes every open path one tick longer, in every way. */
static gboolean lengthen_paths(PlyLookahead *search, GError **error) {
  guint32 end = search->paths->len;
  for (guint32 path = search->frontier; path < end; path++) {
    if (path % 1024 == 0 && !ply_request_may_go_on(search->request, search->nodes, error))
      return FALSE;
    if (!ply_lookahead_path(search, path)->is_open)
      continue;
    if (search->trace)
      ply_lookahead_tell_path(search, path);
    ply_lookahead_follow(search, search->snake, path);
    PlyMove moves[4];
    for (int i = 0, count = ply_snake_options(search->snake, moves); i < count; i++)
      try_move(search, path, moves[i]);
  }
  search->frontier = end;
  return TRUE;
}

/* A path comes after its parent, so one pass backwards carries the best of all to the root. */
static void raise_scores(PlyLookahead *search) {
  for (guint32 index = search->paths->len - 1; index > 0; index--) {
    const PlyPath *path = ply_lookahead_path(search, index);
    PlyPath *parent = ply_lookahead_path(search, path->parent);
    if (ply_lookahead_prefers(search, path->best, parent->best))
      parent->best = path->best;
  }
  search->longest = ply_lookahead_path(search, 0)->best.lived;
}

static gboolean explore(PlyLookahead *search, GError **error) {
  guint enough = search->trace ? PATHS_FOR_TRACE : 1 + PATHS_PER_THREAD * (search->threads - 1);
  g_array_append_val(search->paths, ((PlyPath){.is_open = TRUE}));
  for (int tick = 1; tick <= search->depth; tick++) {
    if (search->frontier == search->paths->len || search->paths->len > enough)
      break;
    if (search->trace)
      ply_lookahead_tell_tick(search, tick);
    if (!lengthen_paths(search, error))
      return FALSE;
  }
  if (!ply_lookahead_finish(search, error))
    return FALSE;
  raise_scores(search);
  return TRUE;
}

static void choose(PlyLookahead *search, PlyDecision *decision) {
  /* The paths of one tick follow the empty one, in the options' order. */
  for (int i = 0; i < decision->n_options; i++)
    decision->options[i].score =
        ply_lookahead_score(search, ply_lookahead_path(search, 1 + i)->best);
  decision->nodes = search->nodes;

  PlyMoveSet top = ply_decision_top(decision);
  PlyRng rng = search->request->rng;
  gboolean draws_ties = ply_request_param(search->request, TIES) == TIES_RANDOM;
  decision->turn.move =
      draws_ties ? ply_decision_any_of(decision, top, &rng) : ply_decision_first_of(decision, top);
  if (search->trace) {
    ply_lookahead_tell_scores(search);
    ply_lookahead_tell_choice(search, decision);
    ply_lookahead_explain(search, decision, draws_ties);
  }
}

static gboolean look_ahead(const PlyRequest *request, PlyTrace *trace, int depth,
                           PlyDecision *decision, GError **error) {
  const PlyGrid *grid = ply_grid_of(request->state);
  g_autoptr(PlySnake) snake = ply_snake_new(grid);
  g_autoptr(GArray) paths = g_array_sized_new(FALSE, FALSE, sizeof(PlyPath), 8);
  g_autofree guint8 *explored = trace ? g_new0(guint8, ply_grid_n_cells(grid)) : NULL;
  PlyLookahead search = {
      .request = request,
      .trace = trace,
      .depth = depth,
      .keeps_dead_ends = ply_request_param(request, DEAD_ENDS) == DEAD_ENDS_KEEP,
      .weighs_freedom = ply_request_param(request, FREEDOM),
      .threads = ply_request_param(request, THREADS),
      .snake = snake,
      .paths = paths,
      .explored = explored,
  };
  if (!explore(&search, error))
    return FALSE;
  choose(&search, decision);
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
                PLY_PARAM_BUDGET, "20000", 1, PLY_MAX_NODES / 2},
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
    [PLY_LOOKAHEAD_RISE] = N_("raise their best scores to the root"),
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
};
