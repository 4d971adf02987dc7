/* Many games of one player from successive seeds, with nobody at the keyboard. */
#pragma once

#include "model/timeline.h"

#define PLY_SERIES_GAMES 50
#define PLY_SERIES_MAX_GAMES 100000

typedef struct {
  const PlyMatch *start; /* games use its seed, then the next, and so on */
  gboolean is_standard;  /* each seed draws a standard start of its own */
  int seat;
  int n_games;
  gboolean is_watched; /* what bots draw is recorded */
} PlySeries;

/* Refuses a game that has no judge, and a player that is out from the start. */
gboolean ply_series_check(const PlySeries *series, GError **error);

typedef struct {
  PlyTimeline *timeline; /* until the player is out; its bots have processes of their own */
  gboolean is_forfeited; /* it stops early, because some player could not decide */
  char *problem;         /* the first such failure, as a sentence; may be NULL */
} PlySeriesGame;

/* A player that cannot decide is no error here. */
PlySeriesGame *ply_series_play(const PlySeries *series, guint index, GCancellable *cancellable,
                               GError **error);
void ply_series_game_free(PlySeriesGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlySeriesGame, ply_series_game_free)

/* Takes note of a player that could not decide, and says whether that is what `error` is. */
gboolean ply_series_game_forfeit(PlySeriesGame *game, const GError *error);

/* Lets its bots end. */
void ply_series_game_finish(PlySeriesGame *game, GCancellable *cancellable);

/* For people: in how many games there was a problem, and the first. */
char *ply_series_describe_problems(guint count, const char *first);

/* The kinds of mistake that are no move, and so are the same in every game. */
extern const PlyChoice ply_no_move_kind, ply_stall_kind;

/* Why the bot in `seat` was given the default move from `at`; NULL if the move was its own. */
char *ply_lapse_at(const PlyTimeline *timeline, const PlyMatch *at, int seat);
