/* Expected points in Tron: the strongest agent scores each player's options, and a logistic curve
 * that was fitted to the results of games turns a score into points. */
#include "games/tron/agents/expert/search.h"
#include "games/tron/agents/master/master.h"
#include "games/tron/judge/judge.h"

#include <math.h>

/* One of the agent's nodes takes about as long as this many of a proof's. */
#define NODE_COST 50
/* The lead in score, and in cells once a player is alone, that multiplies its odds by e. */
#define SCORE_SCALE 12.0
#define CELL_SCALE 0.4
/* Only a crash is worth nothing at all, and so a safe move always ranks above it. */
#define DOUBT 0.001

static double logistic(double x) {
  return CLAMP(1 / (1 + exp(-x)), DOUBT, 1 - DOUBT);
}

/* NULL if the player is out, or cannot move. */
static PlyExpertSearch *search_seat(const PlyState *state, int seat, guint64 nodes,
                                    GCancellable *cancellable) {
  PlyMoveSet safe = ply_state_is_playing(state, seat) ? ply_state_safe_moves(state, seat) : 0;
  PlyRequest request = {state, seat, .cancellable = cancellable};
  PlyDecision decision = {0};
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (ply_moves_have(safe, move))
      decision.options[decision.n_options++].move = move;
  PlyParamValue allowed = {.number = (int)CLAMP(nodes / NODE_COST, 1, PLY_BUDGET_MAX_NODES)};
  return safe != 0 ? ply_expert_search(&request, &decision, &ply_master_tactics, allowed) : NULL;
}

/* How long the best placed rival can last. Rivals that are still fighting share their room. */
static double measure_rivals(const PlyState *state, int seat, PlyExpertSearch *const *searches) {
  double longest = 0;
  for (int rival = 0; rival < state->n_players; rival++) {
    const PlyExpertSearch *search = searches[rival];
    if (rival == seat || search == NULL)
      continue;
    longest = MAX(longest, search->mode == PLY_EXPERT_ALPHA_BETA
                               ? ply_tron_count_room(ply_grid_of(state), rival) / 2.0
                               : ply_expert_search_last(search)->scores[search->best]);
  }
  return longest;
}

static void keep_line(const PlyExpertSearch *search, int option, PlyLine *line) {
  const PlyVariation *variation = &search->results[option].line;
  for (int i = 0; i < variation->length; i++)
    ply_line_add(line, search->seats[variation->plies[i].head], variation->plies[i].move);
  for (int i = 0; i < search->trails[option].length; i++)
    ply_line_add(line, search->seats[PLY_ME], search->trails[option].moves[i]);
}

static void estimate_seat(const PlyState *state, int seat, PlyExpertSearch *const *searches,
                          PlyEstimate *estimate) {
  const PlyExpertSearch *search = searches[seat];
  double rivals = measure_rivals(state, seat, searches);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    estimate->points[move] = rivals == 0 ? 0.5 : 0;
  estimate->depth = 1;
  for (int i = 0; search != NULL && i < search->n_moves; i++) {
    const PlyIteration *last = ply_expert_search_last(search);
    gboolean is_alone = search->mode != PLY_EXPERT_ALPHA_BETA;
    estimate->points[search->moves[i]] = logistic(is_alone ? (last->scores[i] - rivals) / CELL_SCALE
                                                           : last->scores[i] / SCORE_SCALE);
    estimate->depth = MAX(estimate->depth, is_alone ? search->trails[i].length : last->level);
    keep_line(search, i, &estimate->lines[search->moves[i]]);
  }
}

void ply_tron_estimate(const PlyState *state, PlyEffort *effort, PlyEstimates *estimates) {
  if (state->n_players == 1) {
    ply_estimate_by_proof(state, 0, effort, 1, 0, &estimates->seats[0]);
    return;
  }
  PlyExpertSearch *searches[PLY_GRID_MAX_PLAYERS] = {NULL};
  guint64 nodes = (effort->limit - MIN(effort->limit, effort->spent)) / state->n_players;
  for (int seat = 0; seat < state->n_players; seat++)
    searches[seat] = search_seat(state, seat, nodes, effort->cancellable);
  if (!g_cancellable_is_cancelled(effort->cancellable)) {
    for (int seat = 0; seat < state->n_players; seat++)
      if (ply_state_is_playing(state, seat))
        estimate_seat(state, seat, searches, &estimates->seats[seat]);
    ply_estimates_share_point(estimates);
  }
  for (int seat = 0; seat < state->n_players; seat++) {
    effort->spent += searches[seat] != NULL ? searches[seat]->budget.nodes * NODE_COST : 0;
    g_clear_pointer(&searches[seat], ply_expert_search_free);
  }
}
