/* The expert's search, for a judge: every option gets an exact score, and a score has points. */
#pragma once

#include "games/battlesnake/battle.h"
#include "model/judge.h"

typedef struct {
  /* By move; NAN for one that is fatal, or no option. The rivals are taken to know the move, and to
   * play as one team. A draw is 0. */
  double scores[PLY_N_MOVES];
  PlyLine lines[PLY_N_MOVES]; /* by move: what each snake is expected to play, that move included */
  int depth;                  /* in ticks; 0 if no move is safe, or if it was cancelled at once */
  guint64 nodes;              /* in the unit of the limit */
} PlyBattleForecast;

/* For a seat that is playing. One tick is searched whatever the limit. A node takes about a third
 * of a microsecond, since a position on a large board counts as several. */
PlyBattleForecast ply_battle_forecast(const PlyState *state, int seat, guint64 max_nodes,
                                      GCancellable *cancellable);
void ply_battle_forecast_clear(PlyBattleForecast *forecast);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyBattleForecast, ply_battle_forecast_clear)

/* The points that a score promises, from 0 to 1. Only a win or a loss that the search has seen to
 * its end gives exactly those. The score allows for the number of rivals already. In a solo game,
 * the points only say how safe the snake is. */
double ply_battle_expected_points(double score);
