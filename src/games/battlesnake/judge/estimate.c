/* Expected points: the expert scores each snake's options, and turns the scores into points. */
#include "games/battlesnake/agents/expert/forecast.h"
#include "games/battlesnake/judge/judge.h"

#include <math.h>

/* One of the expert's nodes takes about as long as this many of a proof's. */
#define NODE_COST 10
/* Only a crash is worth nothing at all, and so a safe move always ranks above it. */
#define DOUBT 0.001

static void estimate_seat(const PlyState *state, int seat, guint64 nodes, PlyEffort *effort,
                          PlyEstimate *estimate) {
  g_auto(PlyBattleForecast) outlook =
      ply_battle_forecast(state, seat, nodes / NODE_COST, effort->cancellable);
  effort->spent += outlook.nodes * NODE_COST;
  estimate->depth = MAX(outlook.depth, 1);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    double score = outlook.scores[move];
    estimate->points[move] = isnan(score) ? 0 : MAX(ply_battle_expected_points(score), DOUBT);
    estimate->lines[move] = ply_line_copy(&outlook.lines[move]);
  }
}

void ply_battle_estimate(const PlyState *state, PlyEffort *effort, PlyEstimates *estimates) {
  guint64 nodes =
      (effort->limit - MIN(effort->limit, effort->spent)) / ply_state_count_playing(state);
  for (int seat = 0; seat < state->n_players; seat++)
    if (ply_state_is_playing(state, seat))
      estimate_seat(state, seat, nodes, effort, &estimates->seats[seat]);
  if (!ply_battle_is_solo(ply_battle_of(state)))
    ply_estimates_share_point(estimates);
}
