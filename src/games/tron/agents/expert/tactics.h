/* All that sets the expert and the master apart. They share one search. */
#pragma once

#include "games/tron/agents/expert/territories.h"

typedef struct {
  /* The evaluation while the territories touch. Outside `alpha` and `beta` it may be a bound. */
  int (*touching)(PlyPosition *position, const PlyTerritories *territories, int alpha, int beta);
  int any_lead; /* added, once they are apart, for having more room at all */
  int draw;     /* the score of a draw */
  /* FALSE searches all the options equally deep, and drops a round that it cannot finish. */
  gboolean is_best_first;
  gboolean scores_forced_moves; /* a lone safe move gets the whole budget too */
  int reduction_span;           /* a late move loses a tick more for each this many left, or 0 */
} PlyTactics;
