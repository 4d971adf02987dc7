/* Moves two sessions together through a pair of games, which a worker plays ahead of them.
 * It emits "changed" when either session has changed, or more is known of the games. */
#pragma once

#include "app/kit/context.h"
#include "app/kit/widgets.h"
#include "lab/compare/pair.h"

#define PLY_TYPE_LOCKSTEP (ply_lockstep_get_type())
G_DECLARE_FINAL_TYPE(PlyLockstep, ply_lockstep, PLY, LOCKSTEP, GObject)

/* Both take the pair. The work keeps `window` from being idle. */
PlyLockstep *ply_lockstep_new(PlyContext *context, PlyPair *pair);
void ply_lockstep_restart(PlyLockstep *self, PlyPair *pair);

/* Ends all work until the next restart. */
void ply_lockstep_stop(PlyLockstep *self);

const PlyPair *ply_lockstep_get_pair(PlyLockstep *self);
PlySession *ply_lockstep_get_session(PlyLockstep *self, int lane);

/* A game that ended sooner stays at its end. */
guint32 ply_lockstep_get_tick(PlyLockstep *self);
void ply_lockstep_seek(PlyLockstep *self, guint32 tick);

/* Inside the decisions, and from their end on to the next. The one that finishes first waits. */
void ply_lockstep_stride(PlyLockstep *self, PlyStride stride, gboolean forwards);

/* Of both games. */
gboolean ply_lockstep_is_at_end(PlyLockstep *self);
