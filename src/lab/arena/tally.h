/* One player's record over some games, and what can be concluded from it. */
#pragma once

#include "lab/arena/statistics/scores.h"
#include "model/game.h"

/* Wilson's interval, which stays honest near 0 and 1 and with few trials. */
PlyRate ply_rate_of(guint64 successes, guint64 trials);

typedef struct {
  /* Over every game played. */
  guint games;
  guint outcomes[PLY_N_OUTCOMES];
  guint forfeits; /* games in which this player failed to decide */
  guint64 ticks, timed_moves, microseconds, default_moves;
  guint scored; /* games whose score is known */
  gint64 score;
  /* The evidence: a game that repeats another adds nothing to these. */
  guint distinct, distinct_won, distinct_drawn;
  guint64 returns, misses;
  double misses_squared, misses_by_balls, balls_squared; /* each summed over the games */
} PlyTally;

void ply_tally_add(PlyTally *sum, const PlyTally *more);
/* Those of one distinct game. */
void ply_tally_add_balls(PlyTally *tally, guint64 returns, guint64 misses);

PlyRate ply_tally_win_rate(const PlyTally *tally);
PlyRate ply_tally_miss_rate(const PlyTally *tally);

/* Each is NAN when there is nothing to divide by. */
double ply_tally_points(const PlyTally *tally); /* the share of them: a draw is half a win */
double ply_tally_mean_ticks(const PlyTally *tally);
double ply_tally_mean_score(const PlyTally *tally);
double ply_tally_ms_per_move(const PlyTally *tally);
