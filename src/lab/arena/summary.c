#include "lab/arena/summary.h"

#include "render/export/export.h"

#include <math.h>

/* The columns that count outcomes are in the order of the outcomes. */
G_STATIC_ASSERT(PLY_COLUMN_LOST - PLY_COLUMN_WON == PLY_LOST - PLY_WON &&
                PLY_COLUMN_DRAWN - PLY_COLUMN_WON == PLY_DRAWN - PLY_WON &&
                PLY_COLUMN_STALLED - PLY_COLUMN_WON == PLY_STALLED - PLY_WON);

static void clear_line(gpointer line) {
  g_free(((PlySummaryLine *)line)->name);
}

static void free_table(gpointer data) {
  PlySummaryTable *table = data;
  g_free(table->heading);
  g_free(table->subject);
  g_array_unref(table->lines);
  g_free(table);
}

static PlySummaryTable *add_table(GPtrArray *tables, const char *subject) {
  PlySummaryTable *table = g_new0(PlySummaryTable, 1);
  table->subject = g_strdup(subject);
  table->lines = ply_array_new(sizeof(PlySummaryLine), clear_line);
  g_ptr_array_add(tables, table);
  return table;
}

/* Takes the line's name. */
static void add_line(PlySummaryTable *table, const PlyResults *results, PlySummaryLine line) {
  if (line.side != PLY_NO_SEAT)
    line.tally = ply_results_tally(results, line.row, line.board, line.side);
  g_array_append_val(table->lines, line);
}

static char *name_row(const PlyResultsRow *row) {
  if (row->value)
    return g_strdup(row->value);
  return row->names[1] ? g_strdup_printf(_("%s against %s"), row->names[0], row->names[1])
                       : g_strdup(row->names[0]);
}

static PlySummaryTable *add_sides(GPtrArray *tables, const PlyResults *results) {
  PlySummaryTable *table = add_table(tables, _("Player"));
  char **names = ply_results_row(results, 0)->names;
  for (int side = 0; names[side]; side++)
    add_line(table, results,
             (PlySummaryLine){g_strdup_printf("%d %s", side + 1, names[side]), 0, PLY_ALL, side});
  return table;
}

static PlySummaryTable *add_rows(GPtrArray *tables, const PlyResults *results) {
  PlySummaryTable *table =
      add_table(tables, results->parameter ? results->parameter : _("Pairing"));
  if (results->parameter)
    table->heading = g_strdup_printf(_("Results of player %d:"), results->swept_side + 1);
  for (guint row = 0; row < results->rows->len; row++)
    add_line(table, results,
             (PlySummaryLine){name_row(ply_results_row(results, row)), row, PLY_ALL,
                              results->swept_side});
  return table;
}

static PlySummaryTable *add_standings(GPtrArray *tables, const PlyResults *results) {
  g_autoptr(GArray) standings = ply_results_standings(results);
  PlySummaryTable *table = add_table(tables, _("Entrant"));
  for (guint i = 0; i < standings->len; i++) {
    const PlyEntrantTally *standing = &g_array_index(standings, PlyEntrantTally, i);
    add_line(
        table, results,
        (PlySummaryLine){g_strdup(standing->name), PLY_ALL, PLY_ALL, PLY_NO_SEAT, standing->tally});
  }
  return table;
}

static void add_boards(GPtrArray *tables, const PlyResults *results) {
  PlySummaryTable *table = add_table(tables, _("Player 1, by board"));
  for (guint board = 0; board < results->boards->len; board++)
    add_line(table, results,
             (PlySummaryLine){g_strdup(results->boards->pdata[board]), 0, board, 0});
}

GPtrArray *ply_summary_tables(const PlyResults *results) {
  GPtrArray *tables = g_ptr_array_new_with_free_func(free_table);
  if (results->entrants->len > 0) {
    if (results->n_sides > 1)
      add_rows(tables, results);
    add_standings(tables, results)->is_charted = TRUE;
  } else if (results->parameter) {
    add_rows(tables, results)->is_charted = TRUE;
  } else {
    add_sides(tables, results)->is_charted = TRUE;
    if (results->boards->len > 1)
      add_boards(tables, results);
  }
  return tables;
}

int ply_summary_line_side(const PlyResults *results, const PlySummaryLine *line,
                          const PlyGameRecord *game) {
  if ((line->row != PLY_ALL && line->row != game->row) ||
      (line->board != PLY_ALL && line->board != game->board))
    return PLY_NO_SEAT;
  char **names = ply_results_row(results, game->row)->names;
  for (int side = 0; line->side == PLY_NO_SEAT && names[side]; side++)
    if (g_str_equal(names[side], line->name))
      return side;
  return line->side;
}

const char *ply_summary_title(const PlySummaryTable *table, PlySummaryColumn column) {
  const char *const titles[PLY_N_SUMMARY_COLUMNS] = {
      table->subject,
      C_("count of games", "Games"),
      C_("count of games", "Distinct"),
      C_("count of games", "Won"),
      C_("count of games", "Lost"),
      C_("count of games", "Drawn"),
      C_("count of games", "Stalled"),
      _("Win rate (95%)"),
      _("Ticks"),
      _("ms/move"),
      _("Miss rate (95%)"),
  };
  return titles[column];
}

static char *format_number(int decimals, double number) {
  return isnan(number) ? g_strdup("–") : g_strdup_printf("%.*f", decimals, number);
}

static char *format_rate(PlyRate rate) {
  if (isnan(rate.value))
    return g_strdup("–");
  return g_strdup_printf(_("%.1f%% (%.1f to %.1f)"), 100 * rate.value, 100 * rate.low,
                         100 * rate.high);
}

char *ply_summary_cell(const PlySummaryLine *line, PlySummaryColumn column) {
  const PlyTally *tally = &line->tally;
  switch (column) {
  case PLY_COLUMN_NAME:
    return g_strdup(line->name);
  case PLY_COLUMN_GAMES:
    return format_number(0, tally->games);
  case PLY_COLUMN_DISTINCT:
    return format_number(0, tally->distinct);
  case PLY_COLUMN_WIN_RATE:
    return format_rate(ply_tally_win_rate(tally));
  case PLY_COLUMN_TICKS:
    return format_number(1, ply_tally_mean_ticks(tally));
  case PLY_COLUMN_TIME:
    return format_number(ply_tally_ms_per_move(tally) < 1 ? 4 : 1, ply_tally_ms_per_move(tally));
  case PLY_COLUMN_MISS_RATE:
    return format_rate(ply_tally_miss_rate(tally));
  default:
    return format_number(0, tally->outcomes[PLY_WON + column - PLY_COLUMN_WON]);
  }
}

static void add_point(PlyChart *chart, guint series, double x, PlyRate rate) {
  ply_chart_add_point(chart, series, (PlyChartPoint){x, rate.value, rate.low, rate.high});
}

/* Values such as 10, 100, 1000 and 10000 would huddle at one end of a numeric axis. */
static gboolean keeps_doubling(const PlyResults *results) {
  gboolean doubles = results->rows->len >= 4 && ply_results_row(results, 0)->position > 0;
  for (guint row = 1; row < results->rows->len; row++)
    doubles &=
        ply_results_row(results, row)->position >= 2 * ply_results_row(results, row - 1)->position;
  return doubles;
}

static void plot_sweep(PlyChart *chart, const PlyResults *results) {
  gboolean is_numeric = !keeps_doubling(results);
  for (guint row = 0; row < results->rows->len; row++)
    is_numeric &= !isnan(ply_results_row(results, row)->position);
  guint series = ply_chart_add_series(chart, NULL);
  for (guint index = 0; index < results->rows->len; index++) {
    const PlyResultsRow *row = ply_results_row(results, index);
    add_point(chart, series, is_numeric ? row->position : ply_chart_category(chart, row->value),
              ply_results_curve(results, index));
  }
}

/* A series each, as no line should join one player to the next. */
static void plot_players(PlyChart *chart, const PlyResults *results) {
  g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func(free_table);
  const PlySummaryTable *table =
      (results->entrants->len > 0 ? add_standings : add_sides)(tables, results);
  for (guint i = 0; i < table->lines->len; i++) {
    const PlySummaryLine *line = ply_summary_line(table, i);
    add_point(chart, ply_chart_add_series(chart, NULL), ply_chart_category(chart, line->name),
              ply_tally_win_rate(&line->tally));
  }
}

PlyChart *ply_summary_chart(const PlyResults *results) {
  gboolean shows_misses = results->parameter && ply_results_have_misses(results);
  PlyChart *chart =
      ply_chart_new(results->parameter, shows_misses ? _("Balls missed") : _("Games won"));
  ply_chart_set_percent(chart, TRUE);
  (results->parameter ? plot_sweep : plot_players)(chart, results);
  return chart;
}

gboolean ply_summary_write_chart(const PlyResults *results, PlyFigure figure, const char *path,
                                 GError **error) {
  g_autoptr(PlyChart) chart = ply_summary_chart(results);
  guint distinct = ply_results_tally(results, PLY_ALL, PLY_ALL, 0).distinct;
  g_autofree char *caption =
      g_strdup_printf(ngettext("With 95%% intervals, from %u distinct game.",
                               "With 95%% intervals, from %u distinct games.", distinct),
                      distinct);
  figure.chart = chart;
  figure.title = _(results->game->label);
  figure.caption = caption;
  return ply_export_file(&figure, path, error);
}

char *ply_summary_forfeits(const PlyResults *results) {
  const PlyGameRecord *first = NULL;
  guint forfeits = 0;
  for (guint i = results->games->len; i-- > 0;) {
    if (ply_results_game(results, i)->problem) {
      first = ply_results_game(results, i);
      forfeits++;
    }
  }
  if (!first)
    return NULL;
  return g_strdup_printf(
      ngettext("%u game was forfeited by a player that could not decide. Game %u: %s",
               "%u games were forfeited by a player that could not decide. The first, "
               "game %u: %s",
               forfeits),
      forfeits, first->index + 1, first->problem);
}
