/* Judges a person's move before it is played, and holds a clear blunder back. */
#pragma once

#include "lab/blame/blunder.h"

/* All zeros has nothing to say. */
typedef struct {
  PlyBlunder *blunder;            /* NULL if the moves may be played */
  PlyMove moves[PLY_MAX_PLAYERS]; /* what the people meant to play in that tick */
} PlyAdvice;

void ply_advice_clear(PlyAdvice *advice);

/* Judges the people among `seats`, and stops at the first that blunders. Those that `tick` has not
 * `settled` pressed no key. It searches, so it is for a worker. */
PlyAdvice ply_coach_advise(const PlyMatch *match, guint seats, const PlyTick *tick, guint settled,
                           GCancellable *cancellable);
