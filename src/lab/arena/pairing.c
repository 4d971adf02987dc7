#include "lab/arena/pairing.h"

static int compare(gint64 first, gint64 second) {
  return (first > second) - (first < second);
}

static gboolean has_won(const PlyGameRecord *game) {
  return game->sides[0].outcome == PLY_WON;
}

static int rank_of(const PlySideRecord *side) {
  return (side->outcome == PLY_WON) - (side->outcome == PLY_LOST);
}

/* A game that stalls is as good as drawn. */
static int half_points(const PlyGameRecord *game) {
  return 1 + compare(rank_of(&game->sides[0]), rank_of(&game->sides[1]));
}

static int compare_plays(const PlyGameRecord *first, const PlyGameRecord *second,
                         PlyScoreKind kind) {
  if (has_won(first) != has_won(second))
    return compare(has_won(first), has_won(second));
  int by_score = first->has_score && second->has_score ? compare(first->score, second->score) : 0;
  if (kind == PLY_SCORE_IS_COST)
    return has_won(first) ? -by_score : 0;
  return by_score != 0 || !has_won(first) ? by_score : compare(second->ticks, first->ticks);
}

int ply_trial_quarters(PlyArenaTrial trial, const PlyGame *game) {
  if (trial.first->n_sides == 1)
    return 2 + 2 * compare_plays(trial.first, trial.second, game->score_kind);
  return half_points(trial.first) + half_points(trial.second);
}

int ply_trial_quarters_by_wins(PlyArenaTrial trial) {
  return 2 + 2 * compare(has_won(trial.first), has_won(trial.second));
}

GArray *ply_pairings_new(const PlyResults *results) {
  GArray *pairings = g_array_new(FALSE, FALSE, sizeof(PlyPairing));
  gboolean is_alone = results->n_sides == 1;
  int n_entrants = ply_results_are_duel(results) ? 2 : (int)results->entrants->len;
  for (int first = 0; first < n_entrants; first++) {
    for (int second = first + 1; second < n_entrants; second++) {
      guint row = pairings->len;
      PlyPairing pairing = {
          first, second, {is_alone ? (guint)first : row, is_alone ? (guint)second : row}};
      g_array_append_val(pairings, pairing);
    }
  }
  for (guint row = pairings->len; results->n_sides == 2 && row < results->rows->len; row++)
    g_array_append_vals(pairings, &(PlyPairing){0, 1, {row, row}}, 1);
  return pairings;
}

PlyBatch ply_batch_begin(const PlyResults *results) {
  return (PlyBatch){results, 0, g_new0(const PlyGameRecord *, 2 * (gsize)results->rows->len)};
}

gboolean ply_batch_next(PlyBatch *batch) {
  const PlyResults *results = batch->results;
  if (batch->position == results->games->len)
    return FALSE;
  guint size = ply_results_batch_size(results);
  guint number = ply_results_game(results, batch->position)->index / size;
  memset(batch->games, 0, 2 * sizeof(gpointer) * results->rows->len);
  for (; batch->position < results->games->len; batch->position++) {
    const PlyGameRecord *game = ply_results_game(results, batch->position);
    if (game->index / size != number)
      break;
    batch->games[2 * game->row + game->is_swapped] = game;
  }
  return TRUE;
}

void ply_batch_clear(PlyBatch *batch) {
  g_free(batch->games);
}

gboolean ply_batch_find_trial(const PlyBatch *batch, const PlyPairing *pairing,
                              PlyArenaTrial *trial) {
  *trial = (PlyArenaTrial){batch->games[2 * (gsize)pairing->rows[0]],
                           batch->games[2 * pairing->rows[1] + (batch->results->swap ? 1 : 0)]};
  return trial->first && trial->second;
}
