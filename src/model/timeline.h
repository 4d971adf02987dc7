/* One line of play, recorded: moves, what changed in memory, and now and then a whole state.
 * Copies and forks share their past, so both are cheap. A timeline belongs to one thread. */
#pragma once

#include "model/match.h"

typedef struct PlyTimeline PlyTimeline;

/* A player takes a seat at a tick. */
typedef struct {
  guint32 from;
  int seat;
  PlyPlayer *player;
} PlySeating;

/* A bot could not decide at a tick. That stays on record when it later does. */
typedef struct {
  guint32 tick;
  int seat;
  char *message;   /* a GRefString: a sentence, then any lines that the bot printed */
  gboolean stands; /* it ends the recording, and the bot has not been given another chance */
} PlyFailure;

#define PLY_MAX_FAILURES 1000 /* past these, the oldest is forgotten */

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
const GArray *ply_timeline_seatings(const PlyTimeline *timeline); /* PlySeating, in order */

/* The match as it stood at `tick`, which is clamped to the timeline. */
PlyMatch *ply_timeline_seek(const PlyTimeline *timeline, guint32 tick);

/* What `seat` did from `at`, a position on this timeline. The output is borrowed. FALSE at the
 * end of the recording, and for a player that is out. */
gboolean ply_timeline_get_turn(const PlyTimeline *timeline, const PlyMatch *at, int seat,
                               PlyTurn *turn);

/* Moves `at` one recorded tick on. FALSE at the end. */
gboolean ply_timeline_replay(const PlyTimeline *timeline, PlyMatch *at);

/* Whether the bots' oldest output was dropped, because a file could not have held it all. */
gboolean ply_timeline_is_trimmed(const PlyTimeline *timeline);

const GArray *ply_timeline_failures(const PlyTimeline *timeline); /* PlyFailure, in order */
/* That of `seat` at `tick`, or anyone's for PLY_NO_SEAT, one that stands first. May be NULL. */
const PlyFailure *ply_timeline_find_failure(const PlyTimeline *timeline, guint32 tick, int seat);

/* These change the end, and never the past. */
void ply_timeline_append(PlyTimeline *timeline, const PlyTick *tick);
gboolean ply_timeline_play(PlyTimeline *timeline, GCancellable *cancellable, GError **error);
/* ply_match_decide_all() from the end, with any failure of a bot put on record. */
gboolean ply_timeline_decide(PlyTimeline *timeline, guint settled, GCancellable *cancellable,
                             PlyTick *tick, GError **error);
/* Puts `error` on record if it is the failure of a running bot, and says whether it is. */
gboolean ply_timeline_note_failure(PlyTimeline *timeline, int seat, const GError *error);
void ply_timeline_add_failure(PlyTimeline *timeline, int seat, const char *message);
/* The seat's failure, or for PLY_NO_SEAT anyone's, no longer stands.
 * Another player in the seat does the same. */
void ply_timeline_excuse(PlyTimeline *timeline, int seat);
/* Lets the programs at the end finish. A second answer that this shows is a failure. */
gboolean ply_timeline_finish(PlyTimeline *timeline, GCancellable *cancellable, GError **error);
void ply_timeline_set_player(PlyTimeline *timeline, int seat, PlyPlayer *player);
void ply_timeline_set_memory(PlyTimeline *timeline, int seat, const PlyMemory *memory);
void ply_timeline_set_seed(PlyTimeline *timeline, guint64 seed);
void ply_timeline_set_coming(PlyTimeline *timeline, GBytes *draws);
