#include "base/csv.h"
#include "lab/arena/results-io.h"

static void add_side_heading(PlyCsv *csv, const char *name, int side) {
  g_autofree char *heading = g_strdup_printf("%s_%d", name, side + 1);
  ply_csv_add_text(csv, heading);
}

static void add_lineup_headings(PlyCsv *csv, const PlyResults *results) {
  if (results->parameter)
    ply_csv_add_text(csv, results->parameter);
  for (int side = 0; side < results->n_sides; side++)
    add_side_heading(csv, "player", side);
  ply_csv_add_text(csv, "board");
}

/* A value such as 1/3 goes as a number: a spreadsheet would take the text for a date. */
static void add_lineup(PlyCsv *csv, const PlyResults *results, guint index, guint board) {
  const PlyResultsRow *row = ply_results_row(results, index);
  if (row->value && strspn(row->value, "0123456789./") == strlen(row->value))
    ply_csv_add_number(csv, row->position);
  else if (row->value)
    ply_csv_add_text(csv, row->value);
  ply_csv_add_texts(csv, (const char *const *)row->names);
  ply_csv_add_text(csv, board == PLY_ALL ? "all" : results->boards->pdata[board]);
}

static void add_rate(PlyCsv *csv, PlyRate rate) {
  ply_csv_add_number(csv, rate.value);
  ply_csv_add_number(csv, rate.low);
  ply_csv_add_number(csv, rate.high);
}

static void add_headings(PlyCsv *csv, const PlyResults *results) {
  static const char *const totals[] = {"games",        "won",           "lost",     "drawn",
                                       "stalled",      "mean_ticks",    "distinct", "win_rate",
                                       "win_rate_low", "win_rate_high", "points",   NULL};
  add_lineup_headings(csv, results);
  ply_csv_add_texts(csv, totals);
  for (int side = 0; side < results->n_sides; side++) {
    if (ply_results_have_misses(results)) {
      add_side_heading(csv, "miss_rate", side);
      add_side_heading(csv, "miss_rate_low", side);
      add_side_heading(csv, "miss_rate_high", side);
    }
    add_side_heading(csv, "ms_per_move", side);
    add_side_heading(csv, "forfeits", side);
  }
  ply_csv_end_row(csv);
}

static void add_line(PlyCsv *csv, const PlyResults *results, guint row, guint board) {
  PlyTally tally = ply_results_tally(results, row, board, 0);
  add_lineup(csv, results, row, board);
  ply_csv_add_count(csv, tally.games);
  for (PlyOutcome outcome = PLY_WON; outcome < PLY_N_OUTCOMES; outcome++)
    ply_csv_add_count(csv, tally.outcomes[outcome]);
  ply_csv_add_number(csv, ply_tally_mean_ticks(&tally));
  ply_csv_add_count(csv, tally.distinct);
  add_rate(csv, ply_tally_win_rate(&tally));
  ply_csv_add_number(csv, ply_tally_points(&tally));
  for (int side = 0; side < results->n_sides; side++) {
    tally = ply_results_tally(results, row, board, side);
    if (ply_results_have_misses(results))
      add_rate(csv, ply_tally_miss_rate(&tally));
    ply_csv_add_number(csv, ply_tally_ms_per_move(&tally));
    ply_csv_add_count(csv, tally.forfeits);
  }
  ply_csv_end_row(csv);
}

char *ply_results_to_csv(const PlyResults *results, char separator) {
  g_autoptr(PlyCsv) csv = ply_csv_new(separator);
  add_headings(csv, results);
  for (guint row = 0; row < results->rows->len; row++) {
    if (results->boards->len > 1)
      add_line(csv, results, row, PLY_ALL);
    for (guint board = 0; board < results->boards->len; board++)
      add_line(csv, results, row, board);
  }
  return g_strdup(ply_csv_text(csv));
}

char *ply_results_games_to_csv(const PlyResults *results, char separator) {
  static const char *const headings[] = {"seed",   "swapped", "outcome", "ticks",
                                         "repeat", "problem", NULL};
  g_autoptr(PlyCsv) csv = ply_csv_new(separator);
  ply_csv_add_text(csv, "game");
  add_lineup_headings(csv, results);
  ply_csv_add_texts(csv, headings);
  ply_csv_end_row(csv);
  for (guint i = 0; i < results->games->len; i++) {
    const PlyGameRecord *record = ply_results_game(results, i);
    ply_csv_add_count(csv, record->index + 1);
    add_lineup(csv, results, record->row, record->board);
    ply_csv_add_count(csv, record->seed);
    ply_csv_add_count(csv, record->is_swapped);
    ply_csv_add_text(csv, ply_outcome_name(record->sides[0].outcome));
    ply_csv_add_count(csv, record->ticks);
    ply_csv_add_count(csv, record->is_repeat);
    ply_csv_add_text(csv, record->problem);
    ply_csv_end_row(csv);
  }
  return g_strdup(ply_csv_text(csv));
}
