#include "cli/arena-report.h"

#include "cli/output.h"
#include "render/export.h"

#include <math.h>

static void add_cell(GStrvBuilder *row, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void add_cell(GStrvBuilder *row, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_strv_builder_add(row, text);
}

static void add_number(GStrvBuilder *row, int decimals, double number) {
  if (isnan(number))
    g_strv_builder_add(row, "–");
  else
    add_cell(row, "%.*f", decimals, number);
}

static void add_rate(GStrvBuilder *row, PlyRate rate) {
  if (isnan(rate.value))
    g_strv_builder_add(row, "–");
  else
    add_cell(row, _("%.1f%% (%.1f to %.1f)"), 100 * rate.value, 100 * rate.low, 100 * rate.high);
}

static GPtrArray *new_table(const PlyResults *results, const char *subject) {
  GPtrArray *table = ply_table_new();
  ply_table_add(table, subject, C_("count of games", "Games"), C_("count of games", "Distinct"),
                C_("count of games", "Won"), C_("count of games", "Lost"),
                C_("count of games", "Drawn"), C_("count of games", "Stalled"), _("Win rate (95%)"),
                _("Ticks"), _("ms/move"),
                ply_results_have_misses(results) ? _("Miss rate (95%)") : "", NULL);
  return table;
}

static void add_line(GPtrArray *table, const PlyResults *results, const char *name,
                     PlyTally tally) {
  g_autoptr(GStrvBuilder) row = g_strv_builder_new();
  g_strv_builder_add(row, name);
  add_cell(row, "%u", tally.games);
  add_cell(row, "%u", tally.distinct);
  for (PlyOutcome outcome = PLY_WON; outcome < PLY_N_OUTCOMES; outcome++)
    add_cell(row, "%u", tally.outcomes[outcome]);
  add_rate(row, ply_tally_win_rate(&tally));
  add_number(row, 1, ply_tally_mean_ticks(&tally));
  double ms = ply_tally_ms_per_move(&tally);
  add_number(row, ms < 1 ? 4 : 1, ms);
  if (ply_results_have_misses(results))
    add_rate(row, ply_tally_miss_rate(&tally));
  g_ptr_array_add(table, g_strv_builder_end(row));
}

static void append_table(GString *out, GPtrArray *table) {
  g_string_append(out, out->len > 0 ? "\n" : "");
  ply_append_table(out, table, "lrrrrrrrrrr");
  g_ptr_array_unref(table);
}

static char *name_row(const PlyResults *results, guint index) {
  const PlyResultsRow *row = ply_results_row(results, index);
  if (row->value)
    return g_strdup(row->value);
  return row->names[1] ? g_strdup_printf(_("%s against %s"), row->names[0], row->names[1])
                       : g_strdup(row->names[0]);
}

static void append_sides(GString *out, const PlyResults *results) {
  GPtrArray *table = new_table(results, _("Player"));
  char **names = ply_results_row(results, 0)->names;
  for (int side = 0; names[side]; side++) {
    g_autofree char *name = g_strdup_printf("%d %s", side + 1, names[side]);
    add_line(table, results, name, ply_results_tally(results, 0, PLY_ALL, side));
  }
  append_table(out, table);
}

static void append_rows(GString *out, const PlyResults *results) {
  if (results->parameter) {
    g_string_append_printf(out, _("Results of player %d:"), results->swept_side + 1);
    g_string_append_c(out, '\n');
  }
  GPtrArray *table = new_table(results, results->parameter ? results->parameter : _("Pairing"));
  for (guint row = 0; row < results->rows->len; row++) {
    g_autofree char *name = name_row(results, row);
    add_line(table, results, name, ply_results_tally(results, row, PLY_ALL, results->swept_side));
  }
  append_table(out, table);
}

static void append_standings(GString *out, const PlyResults *results) {
  g_autoptr(GArray) standings = ply_results_standings(results);
  GPtrArray *table = new_table(results, _("Entrant"));
  for (guint i = 0; i < standings->len; i++) {
    const PlyStanding *standing = &g_array_index(standings, PlyStanding, i);
    add_line(table, results, standing->name, standing->tally);
  }
  append_table(out, table);
}

static void append_boards(GString *out, const PlyResults *results) {
  GPtrArray *table = new_table(results, _("Player 1, by board"));
  for (guint board = 0; board < results->boards->len; board++)
    add_line(table, results, results->boards->pdata[board],
             ply_results_tally(results, 0, board, 0));
  append_table(out, table);
}

char *ply_arena_tables(const PlyResults *results) {
  GString *out = g_string_new(NULL);
  if (results->entrants->len > 0) {
    if (ply_results_count_sides(results) > 1)
      append_rows(out, results);
    append_standings(out, results);
  } else if (results->parameter) {
    append_rows(out, results);
  } else {
    append_sides(out, results);
    if (results->boards->len > 1)
      append_boards(out, results);
  }
  return g_string_free(out, FALSE);
}

static void add_point(PlyChart *chart, guint series, double x, PlyRate rate) {
  ply_chart_add_point(chart, series, (PlyChartPoint){x, rate.value, rate.low, rate.high});
}

static void plot_sweep(PlyChart *chart, const PlyResults *results) {
  gboolean is_numeric = TRUE;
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
static void plot_player(PlyChart *chart, const char *name, PlyTally tally) {
  add_point(chart, ply_chart_add_series(chart, NULL), ply_chart_category(chart, name),
            ply_tally_win_rate(&tally));
}

static void plot_players(PlyChart *chart, const PlyResults *results) {
  g_autoptr(GArray) standings = ply_results_standings(results);
  for (guint i = 0; i < standings->len; i++) {
    const PlyStanding *standing = &g_array_index(standings, PlyStanding, i);
    plot_player(chart, standing->name, standing->tally);
  }
  char **names = ply_results_row(results, 0)->names;
  for (int side = 0; standings->len == 0 && names[side]; side++) {
    g_autofree char *name = g_strdup_printf("%d %s", side + 1, names[side]);
    plot_player(chart, name, ply_results_tally(results, 0, PLY_ALL, side));
  }
}

gboolean ply_arena_write_chart(const PlyResults *results, PlyFigure figure, const char *path,
                               GError **error) {
  gboolean shows_misses = results->parameter && ply_results_have_misses(results);
  g_autoptr(PlyChart) chart =
      ply_chart_new(results->parameter, shows_misses ? _("Balls missed") : _("Games won"));
  ply_chart_set_percent(chart, TRUE);
  (results->parameter ? plot_sweep : plot_players)(chart, results);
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
