/* What an arena found: a record of each game, from which every figure is worked out.
 *
 * A *side* is a player as it was given, counted from 0, whichever seat a swap puts it in. A *row*
 * is one line-up of sides: there is one for each value of a sweep, or each pair of a round-robin.
 */
#pragma once

#include "lab/arena/tally.h"

#define PLY_ARENA_MAX_GAMES 1000000
#define PLY_ARENA_MAX_CELLS 100000 /* rows times boards */
#define PLY_ARENA_MAX_SHARDS 10000

typedef struct {
  guint8 outcome; /* PlyOutcome */
  guint8 forfeited;
  guint16 default_moves; /* played for a bot that gave no valid answer; it stops at its most */
  guint32 returns, misses, timed_moves;
  guint64 microseconds;
} PlySideRecord;

typedef struct {
  guint index; /* among all the games planned */
  guint row, board;
  guint32 ticks;
  guint64 seed;
  guint64 fingerprint; /* of the start, the moves and the draws */
  GRefString *problem; /* why a side forfeited, or NULL */
  guint8 is_swapped;
  guint8 is_repeat; /* of an earlier game of its row */
  guint8 n_sides;
  guint8 has_score; /* in a game that ranks its scores, unless from a shard that lacks them */
  int score;
  PlySideRecord sides[];
} PlyGameRecord;

/* An arena may hold a million. */
G_STATIC_ASSERT(sizeof(PlyGameRecord) <= 48 && sizeof(PlySideRecord) <= 24);
G_STATIC_ASSERT(PLY_N_OUTCOMES <= G_MAXUINT8);

PlyGameRecord *ply_game_record_new(int n_sides);
void ply_game_record_free(PlyGameRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyGameRecord, ply_game_record_free)

/* A set of records, in which a game and its repeats are one. `free_record` may be NULL. */
GHashTable *ply_game_record_set_new(GDestroyNotify free_record);

/* A side's seat, and likewise a seat's side. */
static inline int ply_game_record_seat(const PlyGameRecord *record, int side) {
  return record->is_swapped && side < 2 ? 1 - side : side;
}

typedef struct {
  GStrv names;     /* by side */
  char *value;     /* of the swept parameter, or NULL */
  double position; /* that value on an axis, or NAN if it is not a number */
} PlyResultsRow;

typedef struct {
  const PlyGame *game;
  int n_sides;
  char *signature;     /* the same for two arenas that plan the same games */
  guint n_planned;     /* over all shards */
  int shard, n_shards; /* from 1; 1 of 1 for a whole arena */
  GPtrArray *boards;   /* names */
  GPtrArray *entrants; /* the names in a round-robin, else empty */
  GArray *rows;        /* PlyResultsRow */
  char *parameter;     /* the one swept, or NULL */
  int swept_side;      /* or 0 */
  gboolean swap;
  PlySprt sprt;
  GStrv rivals;      /* names that tell the two players of a duel apart; may be NULL */
  GArray *games;     /* those that were finished, by index; see ply_results_game() */
  PlyTally *tallies; /* private */
} PlyResults;

/* For a row or a board: all of them together. */
#define PLY_ALL G_MAXUINT

PlyResults *ply_results_new(const PlyGame *game, int n_sides);
void ply_results_free(PlyResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyResults, ply_results_free)

/* For whoever fills one in. The copy shares the plan and has no games. After adding games, which
 * are copied, settle: that sorts them, marks the repeats and adds up. */
PlyResults *ply_results_copy_plan(const PlyResults *results);
void ply_results_add_game(PlyResults *results, const PlyGameRecord *record);
void ply_results_add_games(PlyResults *results, const PlyResults *more);
void ply_results_settle(PlyResults *results);

static inline const PlyResultsRow *ply_results_row(const PlyResults *results, guint row) {
  return &g_array_index(results->rows, PlyResultsRow, row);
}

const PlyGameRecord *ply_results_game(const PlyResults *results, guint position);

static inline gboolean ply_results_have_misses(const PlyResults *results) {
  return results->game->miss != 0;
}

/* A score ranks those who play alone. Opponents are ranked by who won. */
static inline gboolean ply_results_have_scores(const PlyResults *results) {
  return results->game->score_kind != PLY_SCORE_UNRANKED && results->n_sides == 1;
}

/* A batch is the games of one seed on one board: every row, in both seatings. Their indices follow
 * one another. */
static inline guint ply_results_batch_size(const PlyResults *results) {
  return results->rows->len * (results->swap ? 2 : 1);
}

/* Whether it compares just two players: against each other, or each alone on the same seeds. */
static inline gboolean ply_results_are_duel(const PlyResults *results) {
  return results->n_sides * results->rows->len == 2;
}

gboolean ply_results_check_duel(const PlyResults *results, GError **error);

PlyTally ply_results_tally(const PlyResults *results, guint row, guint board, int side);

/* A round-robin's table, best first. */
typedef struct {
  const char *name; /* borrowed */
  PlyTally tally;
} PlyEntrantTally;

GArray *ply_results_standings(const PlyResults *results);

/* What a sweep's chart shows of a row: the swept side's miss rate in a game that has misses, and
 * otherwise its win rate. */
PlyRate ply_results_curve(const PlyResults *results, guint row);

/* Says that games were repeats. NULL if none was. */
char *ply_results_repeat_notice(const PlyResults *results);
