#include "games/tron/agents/expert/search.h"

/* Sizes the table for a budget in time. It must not depend on the effort, which a replay changes
 * from a result into a limit. */
#define NODES_PER_MILLISECOND 3000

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
static gboolean deepen(PlyExpertSearch *search, PlyAlphaBeta *alpha_beta, int depth) {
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

static gboolean is_solved(const PlyExpertSearch *search, int win) {
  gboolean is_final = TRUE;
  for (int i = 0; i < search->n_moves; i++)
    is_final &= search->results[i].is_final;
  return is_final || search->n_moves == 1 || search->results[search->best].score > win / 2;
}

static void search_alpha_beta(PlyExpertSearch *search, PlyPosition *position,
                              PlyTranspositionTable *table) {
  g_auto(PlyAlphaBeta) alpha_beta;
  ply_alpha_beta_init(&alpha_beta, position, table, &search->budget);
  search->mode = PLY_EXPERT_ALPHA_BETA;
  for (int depth = 1; depth <= PLY_ALPHA_BETA_MAX_DEPTH; depth++)
    if (!deepen(search, &alpha_beta, depth) || is_solved(search, alpha_beta.win))
      return;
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
    if (search->n_moves == 1)
      return;
  }
}

static gboolean is_alone(PlyPosition *position) {
  PlyTerritories territories;
  ply_territories_find(position, &territories);
  return territories.is_apart;
}

PlyExpertSearch *ply_expert_search(const PlyRequest *request, const PlyDecision *decision,
                                   PlyParamValue allowed) {
  PlyExpertSearch *search = g_new0(PlyExpertSearch, 1);
  search->budget = ply_budget_start(request, allowed);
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
