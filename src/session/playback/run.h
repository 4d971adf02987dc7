/* A stretch of replaying or playing that stops at a condition. It owns all that it touches, so
 * that a worker can do it. */
#pragma once

#include "document/condition/condition.h"
#include "session/playback/coach.h"

typedef struct {
  PlyTimeline *timeline;
  guint32 tick; /* where it starts, and then where it stopped */
  guint step;
  int seat;
  gboolean forwards;
  gboolean steps_in; /* it starts outside a decision, whose steps are still to be searched */
  guint32 max_ticks;
  gint64 microseconds; /* after which it stops at the next tick */
  guint32 room;        /* the ticks that it may add to the timeline */
  GStrv conditions;    /* those that make no sense for this player are passed over */
  /* Turns that are known already, for the first tick if that is a new one. */
  PlyTick first;
  guint settled;
  guint coached; /* the seats in which a person's move of that tick is judged first, as bits */

  PlyAdvice advice; /* with a blunder, nothing was played */
  int hit;          /* the condition that stopped it, or -1 */
  GError *error;    /* a player could not decide; the ticks before are kept */
} PlyRun;

void ply_run_free(PlyRun *run);

void ply_run_perform(PlyRun *run, GCancellable *cancellable);
