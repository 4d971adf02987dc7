/* One line of play, recorded: moves, what changed in memory, and now and then a whole state.
 * Copies and forks share their past, so both are cheap. A timeline belongs to one thread. */
#pragma once

#include "core/match.h"

typedef struct PlyTimeline PlyTimeline;

/* A player takes a seat at a tick. */
typedef struct {
  guint32 from;
  int seat;
  PlyPlayer *player;
} PlyCasting;

PlyTimeline *ply_timeline_new(const PlyMatch *start);

/* A timeline that ends at `tick`. It keeps the later draws, as the ones to come. */
PlyTimeline *ply_timeline_fork(const PlyTimeline *timeline, guint32 tick);
PlyTimeline *ply_timeline_copy(const PlyTimeline *timeline);
void ply_timeline_free(PlyTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyTimeline, ply_timeline_free)

/* Positions run from the first tick to the last; moves are recorded for all but the last. */
guint32 ply_timeline_first(const PlyTimeline *timeline);
guint32 ply_timeline_last(const PlyTimeline *timeline);
const PlyMatch *ply_timeline_end(const PlyTimeline *timeline);
const GArray *ply_timeline_castings(const PlyTimeline *timeline); /* PlyCasting, in order */

/* The match as it stood at `tick`, which is clamped to the timeline. */
PlyMatch *ply_timeline_seek(const PlyTimeline *timeline, guint32 tick);

/* What `seat` did from `at`, a position on this timeline. The output is borrowed. FALSE at the
 * end of the recording, and for a player that is out. */
gboolean ply_timeline_get_turn(const PlyTimeline *timeline, const PlyMatch *at, int seat,
                               PlyTurn *turn);

/* Moves `at` one recorded tick on. FALSE at the end. */
gboolean ply_timeline_replay(const PlyTimeline *timeline, PlyMatch *at);

/* These change the end, and never the past. */
void ply_timeline_append(PlyTimeline *timeline, const PlyTick *tick);
gboolean ply_timeline_play(PlyTimeline *timeline, GCancellable *cancellable, GError **error);
void ply_timeline_set_player(PlyTimeline *timeline, int seat, PlyPlayer *player);
void ply_timeline_set_memory(PlyTimeline *timeline, int seat, const PlyMemory *memory);
void ply_timeline_set_seed(PlyTimeline *timeline, guint64 seed);
void ply_timeline_set_coming(PlyTimeline *timeline, GBytes *draws);
