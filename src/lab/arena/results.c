#include "lab/arena/results.h"

static void clear_row(gpointer data) {
  PlyResultsRow *row = data;
  g_strfreev(row->names);
  g_free(row->value);
}

static void clear_game(gpointer data) {
  PlyGameRecord *record = data;
  g_clear_pointer(&record->problem, g_ref_string_release);
}

static guint size_of_record(int n_sides) {
  return sizeof(PlyGameRecord) + n_sides * sizeof(PlySideRecord);
}

PlyGameRecord *ply_game_record_new(int n_sides) {
  PlyGameRecord *record = g_malloc0(size_of_record(n_sides));
  record->n_sides = n_sides;
  return record;
}

void ply_game_record_free(PlyGameRecord *record) {
  clear_game(record);
  g_free(record);
}

/* Takes what `plan` points to, and has no game yet. */
static PlyResults *start_results(PlyResults plan) {
  plan.games = ply_array_new(size_of_record(plan.n_sides), clear_game);
  plan.tallies = NULL;
  return g_memdup2(&plan, sizeof plan);
}

PlyResults *ply_results_new(const PlyGame *game, int n_sides) {
  GArray *rows = ply_array_new(sizeof(PlyResultsRow), clear_row);
  return start_results((PlyResults){.game = game,
                                    .n_sides = n_sides,
                                    .shard = 1,
                                    .n_shards = 1,
                                    .boards = g_ptr_array_new_with_free_func(g_free),
                                    .entrants = g_ptr_array_new_with_free_func(g_free),
                                    .rows = rows});
}

void ply_results_free(PlyResults *results) {
  g_free(results->signature);
  g_ptr_array_unref(results->boards);
  g_ptr_array_unref(results->entrants);
  g_array_unref(results->rows);
  g_free(results->parameter);
  g_strfreev(results->rivals);
  g_array_unref(results->games);
  g_free(results->tallies);
  g_free(results);
}

PlyResults *ply_results_copy_plan(const PlyResults *results) {
  PlyResults copy = *results;
  copy.signature = g_strdup(results->signature);
  copy.parameter = g_strdup(results->parameter);
  copy.rivals = g_strdupv(results->rivals);
  g_ptr_array_ref(copy.boards);
  g_ptr_array_ref(copy.entrants);
  g_array_ref(copy.rows);
  return start_results(copy);
}

const PlyGameRecord *ply_results_game(const PlyResults *results, guint position) {
  return (gconstpointer)(results->games->data + (gsize)position * size_of_record(results->n_sides));
}

void ply_results_add_game(PlyResults *results, const PlyGameRecord *record) {
  g_return_if_fail(record->n_sides == results->n_sides);
  if (record->problem)
    g_ref_string_acquire(record->problem);
  g_array_append_vals(results->games, record, 1);
}

void ply_results_add_games(PlyResults *results, const PlyResults *more) {
  for (guint i = 0; i < more->games->len; i++)
    ply_results_add_game(results, ply_results_game(more, i));
}

static int compare_games(gconstpointer a, gconstpointer b) {
  guint first = ((const PlyGameRecord *)a)->index, second = ((const PlyGameRecord *)b)->index;
  return (first > second) - (first < second);
}

static guint hash_game(gconstpointer data) {
  const PlyGameRecord *record = data;
  return (guint)record->fingerprint + record->row;
}

/* With the sides in other seats the same moves are other players' work, and so another game. */
static gboolean is_same_game(gconstpointer a, gconstpointer b) {
  const PlyGameRecord *first = a, *second = b;
  return first->fingerprint == second->fingerprint && first->row == second->row &&
         first->is_swapped == second->is_swapped;
}

GHashTable *ply_game_record_set_new(GDestroyNotify free_record) {
  return g_hash_table_new_full(hash_game, is_same_game, free_record, NULL);
}

static PlyTally *cell(const PlyResults *results, guint row, guint board, int side) {
  return &results->tallies[(row * results->boards->len + board) * results->n_sides + side];
}

static void count_side(PlyTally *tally, const PlyGameRecord *record, const PlySideRecord *side) {
  tally->games++;
  tally->outcomes[side->outcome]++;
  tally->forfeits += side->forfeited;
  tally->default_moves += side->default_moves;
  tally->ticks += record->ticks;
  tally->timed_moves += side->timed_moves;
  tally->microseconds += side->microseconds;
  tally->scored += record->has_score;
  tally->score += record->score;
  if (record->is_repeat)
    return;
  tally->distinct++;
  tally->distinct_won += side->outcome == PLY_WON;
  tally->distinct_drawn += side->outcome == PLY_DRAWN;
  ply_tally_add_balls(tally, side->returns, side->misses);
}

/* Going by index, not by who finished first, makes the figures the same for any number of jobs. */
void ply_results_settle(PlyResults *results) {
  g_array_sort(results->games, compare_games);
  g_free(results->tallies);
  results->tallies = g_new0(PlyTally, results->rows->len * results->boards->len * results->n_sides);
  g_autoptr(GHashTable) seen = ply_game_record_set_new(NULL);
  for (guint i = 0; i < results->games->len; i++) {
    PlyGameRecord *record = (PlyGameRecord *)ply_results_game(results, i);
    record->is_repeat = !g_hash_table_add(seen, record);
    for (int side = 0; side < record->n_sides; side++)
      count_side(cell(results, record->row, record->board, side), record, &record->sides[side]);
  }
}

gboolean ply_results_check_duel(const PlyResults *results, GError **error) {
  return ply_results_are_duel(results) ||
         ply_fail(error, "%s",
                  _("a verdict needs exactly two players: a match-up of two, or two entrants"));
}

PlyTally ply_results_tally(const PlyResults *results, guint row, guint board, int side) {
  PlyTally sum = {0};
  guint end_row = row == PLY_ALL ? results->rows->len : row + 1;
  guint end_board = board == PLY_ALL ? results->boards->len : board + 1;
  for (guint r = row == PLY_ALL ? 0 : row; r < end_row; r++)
    for (guint b = board == PLY_ALL ? 0 : board; b < end_board; b++)
      ply_tally_add(&sum, cell(results, r, b, side));
  return sum;
}

static int compare_standings(gconstpointer a, gconstpointer b) {
  const PlyTally *first = &((const PlyEntrantTally *)a)->tally;
  const PlyTally *second = &((const PlyEntrantTally *)b)->tally;
  double ours = first->distinct ? ply_tally_points(first) : -1;
  double theirs = second->distinct ? ply_tally_points(second) : -1;
  return (ours < theirs) - (ours > theirs);
}

GArray *ply_results_standings(const PlyResults *results) {
  GArray *standings = g_array_new(FALSE, FALSE, sizeof(PlyEntrantTally));
  for (guint entrant = 0; entrant < results->entrants->len; entrant++) {
    PlyEntrantTally standing = {.name = results->entrants->pdata[entrant]};
    for (guint row = 0; row < results->rows->len; row++) {
      char **names = ply_results_row(results, row)->names;
      for (int side = 0; names[side]; side++) {
        if (!g_str_equal(names[side], standing.name))
          continue;
        PlyTally tally = ply_results_tally(results, row, PLY_ALL, side);
        ply_tally_add(&standing.tally, &tally);
      }
    }
    g_array_append_val(standings, standing);
  }
  g_array_sort(standings, compare_standings);
  return standings;
}

PlyRate ply_results_curve(const PlyResults *results, guint row) {
  PlyTally tally = ply_results_tally(results, row, PLY_ALL, results->swept_side);
  return ply_results_have_misses(results) ? ply_tally_miss_rate(&tally)
                                          : ply_tally_win_rate(&tally);
}

char *ply_results_repeat_notice(const PlyResults *results) {
  PlyTally total = ply_results_tally(results, PLY_ALL, PLY_ALL, 0);
  guint repeats = total.games - total.distinct;
  if (repeats == 0)
    return NULL;
  return g_strdup_printf(ngettext("%u of the %u games repeated an earlier one move for move, so "
                                  "the rates and intervals leave it out.",
                                  "%u of the %u games repeated an earlier one move for move, so "
                                  "the rates and intervals leave them out.",
                                  repeats),
                         repeats, total.games);
}
