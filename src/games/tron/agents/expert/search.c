#include "games/tron/agents/expert/search.h"

/* Sizes the table for a budget in time. It must not depend on the effort, which a replay changes
 * from a result into a limit. */
#define NODES_PER_MILLISECOND 3000

/* Judging a position takes time in proportion to the board. */
#define CELLS_PER_NODE 1024

/* Best first, an option is searched a tick less deep for each this much that it trails by. */
#define LAG_SCORE 30
#define MOST_LAG 2

static double score_of(const PlyExpertSearch *search, int i) {
  if (search->mode == PLY_EXPERT_ALPHA_BETA)
    return (double)search->results[i].score / PLY_POINT;
  return search->mode == PLY_EXPERT_TRAIL ? search->trails[i].length : search->trails[i].room;
}

/* Between equal trails, the one that hugs the walls leaves the most ways to do better. */
static void end_iteration(PlyExpertSearch *search, int level) {
  PlyIteration iteration = {level, search->budget.nodes};
  int best = 0;
  for (int i = 0; i < search->n_moves; i++) {
    iteration.scores[i] = score_of(search, i);
    if (iteration.scores[i] > iteration.scores[best] ||
        (iteration.scores[i] == iteration.scores[best] &&
         search->trails[i].exits < search->trails[best].exits))
      best = i;
  }
  search->best = best;
  search->budget.is_binding = TRUE;
  g_array_append_val(search->iterations, iteration);
}

static void clear_results(PlyAlphaBetaResult results[4]) {
  for (int i = 0; i < 4; i++)
    g_clear_pointer(&results[i].tree, g_array_unref);
}

/* Only a complete iteration counts, since scores from different depths do not compare. */
static gboolean deepen_together(PlyExpertSearch *search, PlyAlphaBeta *alpha_beta, int depth) {
  PlyAlphaBetaResult deeper[4] = {0};
  for (int i = 0; i < search->n_moves; i++) {
    const PlyAlphaBetaResult *last = &search->results[i];
    deeper[i] = *last;
    if (search->budget.request->trace != NULL)
      deeper[i].tree =
          last->is_final ? g_array_ref(last->tree) : g_array_new(FALSE, FALSE, sizeof(PlyNode));
    if (!last->is_final)
      ply_alpha_beta_score(alpha_beta, search->moves[i], depth, &deeper[i]);
  }
  clear_results(search->budget.is_spent ? deeper : search->results);
  if (search->budget.is_spent)
    return FALSE;
  memcpy(search->results, deeper, sizeof deeper);
  end_iteration(search, depth);
  return TRUE;
}

/* Searches an option a tick deeper. If the budget runs out, it keeps the result that it had. */
static gboolean deepen_option(PlyExpertSearch *search, PlyAlphaBeta *alpha_beta, int i) {
  PlyAlphaBetaResult *result = &search->results[i], deeper = *result;
  if (search->budget.request->trace != NULL)
    deeper.tree = g_array_new(FALSE, FALSE, sizeof(PlyNode));
  ply_alpha_beta_score(alpha_beta, search->moves[i], result->depth + 1, &deeper);
  g_clear_pointer(search->budget.is_spent ? &deeper.tree : &result->tree, g_array_unref);
  if (!search->budget.is_spent)
    *result = deeper;
  return !search->budget.is_spent;
}

static gboolean is_due(const PlyAlphaBetaResult *result, int depth, int best_score) {
  int lag = CLAMP((best_score - result->score) / LAG_SCORE, 0, MOST_LAG);
  return !result->is_final && result->depth < MAX(1, depth - lag);
}

/* The best option goes first, so that even a part of an iteration is worth keeping. */
static gboolean deepen_best_first(PlyExpertSearch *search, PlyAlphaBeta *alpha_beta, int depth) {
  int first = search->best;
  if (!search->results[first].is_final && !deepen_option(search, alpha_beta, first))
    return FALSE;
  int best_score = search->results[first].score;
  for (int i = 0; i < search->n_moves; i++) {
    while (!search->budget.is_spent && is_due(&search->results[i], depth, best_score))
      deepen_option(search, alpha_beta, i);
    best_score = MAX(best_score, search->results[i].score);
  }
  end_iteration(search, depth);
  return !search->budget.is_spent;
}

static gboolean is_forced(const PlyExpertSearch *search) {
  return search->n_moves == 1 && !search->tactics->scores_forced_moves;
}

static gboolean is_solved(const PlyExpertSearch *search, int win) {
  gboolean is_final = TRUE;
  for (int i = 0; i < search->n_moves; i++)
    is_final &= search->results[i].is_final;
  return is_final || is_forced(search) || search->results[search->best].score > win / 2;
}

static void search_alpha_beta(PlyExpertSearch *search, PlyPosition *position,
                              PlyTranspositionTable *table) {
  g_auto(PlyAlphaBeta) alpha_beta;
  ply_alpha_beta_init(&alpha_beta, search->tactics, position, table, &search->budget);
  search->mode = PLY_EXPERT_ALPHA_BETA;
  for (int depth = 1; depth <= PLY_ALPHA_BETA_MAX_DEPTH; depth++) {
    gboolean is_whole = search->tactics->is_best_first
                            ? deepen_best_first(search, &alpha_beta, depth)
                            : deepen_together(search, &alpha_beta, depth);
    if (!is_whole || is_solved(search, alpha_beta.win))
      return;
  }
}

/* FALSE if no option is left that could beat the best trail. */
static gboolean improve_trails(PlyExpertSearch *search, PlyPosition *position,
                               PlyTranspositionTable *table, int detours) {
  int longest = search->trails[search->best].length;
  gboolean has_tried = FALSE;
  for (int i = 0; i < search->n_moves; i++) {
    PlyTrail *trail = &search->trails[i];
    if (trail->is_proven || trail->room <= longest)
      continue;
    ply_trail_improve(trail, position, position->heads.cells[PLY_ME], detours, table,
                      &search->budget);
    has_tried = TRUE;
  }
  return has_tried;
}

static void search_trails(PlyExpertSearch *search, PlyPosition *position,
                          PlyTranspositionTable *table) {
  search->mode = PLY_EXPERT_ROOM;
  for (int i = 0; i < search->n_moves && ply_budget_spend(&search->budget); i++)
    ply_trail_init(&search->trails[i], position, position->heads.cells[PLY_ME], search->moves[i]);
  end_iteration(search, -1);
  if (search->trails[search->best].room > PLY_FILL_MAX_CELLS)
    return;

  for (int detours = 0; detours < PLY_DEPTH_FINAL && !search->budget.is_spent; detours++) {
    /* Until every option has a trail, their lengths cannot be compared. */
    if (!improve_trails(search, position, table, detours) ||
        (detours == 0 && search->budget.is_spent))
      return;
    search->mode = PLY_EXPERT_TRAIL;
    end_iteration(search, detours);
    if (is_forced(search))
      return;
  }
}

static gboolean is_alone(PlyPosition *position) {
  PlyTerritories territories;
  ply_territories_find(position, &territories);
  return territories.is_apart;
}

PlyExpertSearch *ply_expert_search(const PlyRequest *request, const PlyDecision *decision,
                                   const PlyTactics *tactics, PlyParamValue allowed) {
  PlyExpertSearch *search = g_new0(PlyExpertSearch, 1);
  search->tactics = tactics;
  int cost = MAX(1, request->state->width * request->state->height / CELLS_PER_NODE);
  search->budget = ply_budget_start(request, allowed, cost);
  search->iterations = g_array_new(FALSE, FALSE, sizeof(PlyIteration));
  for (int i = 0; i < decision->n_options; i++)
    if (!decision->options[i].fatal)
      search->moves[search->n_moves++] = decision->options[i].move;

  g_auto(PlyPosition) position;
  ply_position_init(&position, ply_grid_of(request->state), request->seat);
  memcpy(search->seats, position.seats, sizeof position.seats);
  PlyTranspositionTable table = ply_transpositions_new(
      (guint64)allowed.number * (allowed.milliseconds ? NODES_PER_MILLISECOND : 1));
  if (is_alone(&position))
    search_trails(search, &position, &table);
  else
    search_alpha_beta(search, &position, &table);
  g_free(table.entries);
  return search;
}

void ply_expert_search_free(PlyExpertSearch *search) {
  clear_results(search->results);
  g_array_unref(search->iterations);
  g_clear_error(&search->budget.error);
  g_free(search);
}
