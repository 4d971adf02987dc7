/* Turns an arena's games into trials of one player against another. */
#pragma once

#include "lab/arena/results.h"

/* Two games on one seed: with the seats swapped or, in a game for one, played by each of the two.
 * A game that has no such partner stands for both. */
typedef struct {
  const PlyGameRecord *first, *second;
} PlyArenaTrial;

/* What the first player scored. In a game for one, the better play takes all. */
int ply_trial_quarters(PlyArenaTrial trial, const PlyGame *game);
/* The same by wins alone, in a game for one. */
int ply_trial_quarters_by_wins(PlyArenaTrial trial);

typedef struct {
  int first, second; /* entrants; or else 0 and 1 */
  guint rows[2];     /* of the trial's two games */
  guint n_played;    /* trials, with the repeats */
  PlyScores scores, wins;
} PlyPairing;

/* Who can be compared with whom, with nothing counted yet. In a game for two, they are the rows. */
GArray *ply_pairings_new(const PlyResults *results);

/* Goes through settled results, a batch at a time. */
typedef struct {
  const PlyResults *results;
  guint position;
  const PlyGameRecord **games; /* two for each row: as given, and swapped */
} PlyBatch;

PlyBatch ply_batch_begin(const PlyResults *results);
gboolean ply_batch_next(PlyBatch *batch);
void ply_batch_clear(PlyBatch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyBatch, ply_batch_clear)

/* FALSE if one of its games is not finished. */
gboolean ply_batch_find_trial(const PlyBatch *batch, const PlyPairing *pairing,
                              PlyArenaTrial *trial);

static inline gboolean ply_trial_is_repeat(PlyArenaTrial trial) {
  return trial.first->is_repeat && trial.second->is_repeat;
}
