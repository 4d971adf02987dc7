/* Moves two sessions together through a pair of games, which a worker plays ahead of them.
 * It emits "changed" when either session has changed, or more is known of the games. */
#pragma once

#include "lab/compare/match-pair.h"
#include "session/session.h"

#define PLY_TYPE_LOCKSTEP (ply_lockstep_get_type())
G_DECLARE_FINAL_TYPE(PlyLockstep, ply_lockstep, PLY, LOCKSTEP, GObject)

/* Others may read the first three. */
struct _PlyLockstep {
  GObject parent;
  PlyMatchPair *pair;
  PlySession *sessions[2];
  guint32 tick; /* a game that ended sooner stays at its end */

  GCancellable *playing; /* NULL unless the worker is out */
  gboolean is_stopped;
  gboolean has_entered; /* this tick's decisions */
  guint waits[2];       /* the strides for which each has stood at its end */
};

/* Both take the pair. The jobs are in the group of `parent`. */
PlyLockstep *ply_lockstep_new(PlySession *parent, PlyMatchPair *pair);
void ply_lockstep_restart(PlyLockstep *self, PlyMatchPair *pair);

/* Ends all work until the next restart. */
void ply_lockstep_stop(PlyLockstep *self);

void ply_lockstep_seek(PlyLockstep *self, guint32 tick);

/* Inside the decisions, and from their end on to the next. The one that finishes first waits. */
void ply_lockstep_stride(PlyLockstep *self, PlyStride stride, gboolean forwards);

gboolean ply_lockstep_is_settled(PlyLockstep *self); /* both decisions are known */
gboolean ply_lockstep_is_inside(PlyLockstep *self);  /* either decision */
gboolean ply_lockstep_is_at_end(PlyLockstep *self);  /* of both games */

/* Where the games first differ, or how far they are known not to, as a sentence. */
char *ply_lockstep_tell(PlyLockstep *self);
