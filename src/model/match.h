/* A game in progress: all that is needed to play on. The one runner for window, tests and arena.
 * A match belongs to one thread; copy it to hand it to another. */
#pragma once

#include "model/player.h"

typedef struct {
  PlyState *state;
  PlyChance chance;
  PlyPlayer *players[PLY_MAX_PLAYERS];
  PlyMemory memory[PLY_MAX_PLAYERS];
} PlyMatch;

/* Everyone's turn in one tick. A player that is out has PLY_NO_MOVE. */
typedef struct {
  PlyTurn turns[PLY_MAX_PLAYERS];
} PlyTick;

void ply_tick_clear(PlyTick *tick);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyTick, ply_tick_clear)

/* Takes `state`. Every seat has the game's default agent. */
PlyMatch *ply_match_new(PlyState *state, guint64 seed);
PlyMatch *ply_match_copy(const PlyMatch *match);
void ply_match_free(PlyMatch *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyMatch, ply_match_free)

/* Another agent starts with a blank memory; the same one with other parameters keeps it. */
void ply_match_set_player(PlyMatch *match, int seat, PlyPlayer *player);

/* Replaces the draws that are still to come. */
void ply_match_set_coming(PlyMatch *match, GBytes *draws);

/* Asks one player, and changes nothing. `trace` and `recorded` may be NULL. Clear `decision`
 * afterwards, even on failure. */
gboolean ply_match_decide(const PlyMatch *match, int seat, const PlyTurn *recorded, PlyTrace *trace,
                          GCancellable *cancellable, PlyDecision *decision, GError **error);

/* The same for one who only plays the move, and need not pay for finding its ties. */
gboolean ply_match_decide_move(const PlyMatch *match, int seat, GCancellable *cancellable,
                               PlyDecision *decision, GError **error);

/* Asks every player that is in, save those in `settled`, a set of seat bits, whose turns `tick`
 * holds already. The first that is left with no move is the one that failed. Clear `tick`
 * afterwards, even then. */
gboolean ply_match_decide_all(const PlyMatch *match, guint settled, GCancellable *cancellable,
                              PlyTick *tick, GError **error);

void ply_match_apply(PlyMatch *match, const PlyTick *tick);

/* Fails with PLY_ERROR_AGENT if the turn is a default move. That may be right by luck, so in a test
 * it counts as no move. */
gboolean ply_match_check_answered(const PlyMatch *match, int seat, const PlyTurn *turn,
                                  GError **error);

/* See PlyAgent's tell_end. It does nothing for PLY_RUNNING, and no process is told twice. */
gboolean ply_match_tell_end(const PlyMatch *match, int seat, PlyOutcome outcome,
                            GCancellable *cancellable, GError **error);

/* Tells a seat's program its outcome, if it has one, and lets it end: see PlyAgent's finish. */
gboolean ply_match_finish(const PlyMatch *match, int seat, GCancellable *cancellable,
                          GError **error);
