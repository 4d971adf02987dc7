#include "lab/arena/summary.h"

#include "base/text.h"
#include "lab/arena/wording.h"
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
  char **names = results->rivals ? results->rivals : ply_results_row(results, 0)->names;
  for (int side = 0; names[side]; side++)
    add_line(table, results,
             (PlySummaryLine){g_strdup_printf("%d %s", side + 1, names[side]), 0, PLY_ALL, side});
  return table;
}

static PlyRate elo_of_row(const PlyFinding *finding, guint row) {
  PlyRate elo = ply_finding_elo(finding, &ply_finding_pairing(finding, row)->scores);
  return finding->results->swept_side == 0 ? elo : (PlyRate){-elo.value, -elo.high, -elo.low};
}

static PlySummaryTable *add_rows(GPtrArray *tables, const PlyFinding *finding) {
  const PlyResults *results = finding->results;
  PlySummaryTable *table =
      add_table(tables, results->parameter ? results->parameter : _("Pairing"));
  if (results->parameter)
    table->heading = g_strdup_printf(_("Results of player %d:"), results->swept_side + 1);
  table->has_elo = results->n_sides == 2;
  for (guint row = 0; row < results->rows->len; row++)
    add_line(table, results,
             (PlySummaryLine){name_row(ply_results_row(results, row)), row, PLY_ALL,
                              results->swept_side,
                              .elo = table->has_elo ? elo_of_row(finding, row) : (PlyRate){0}});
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

static PlySummaryTable *add_ratings(GPtrArray *tables, const PlyFinding *finding) {
  PlySummaryTable *table = add_table(tables, _("Ranking"));
  table->heading =
      g_strdup(_("Ratings, and each entrant’s share of the points against the others:"));
  table->has_elo = table->is_cross = TRUE;
  for (guint place = 0; place < finding->ranking->len; place++) {
    const PlyRanked *ranked = ply_finding_ranked(finding, place);
    add_line(table, finding->results,
             (PlySummaryLine){g_strdup(finding->results->entrants->pdata[ranked->entrant]), PLY_ALL,
                              PLY_ALL, PLY_NO_SEAT, .elo = ranked->elo});
  }
  return table;
}

static void add_boards(GPtrArray *tables, const PlyResults *results) {
  PlySummaryTable *table = add_table(tables, _("Player 1, by board"));
  for (guint board = 0; board < results->boards->len; board++)
    add_line(table, results,
             (PlySummaryLine){g_strdup(results->boards->pdata[board]), 0, board, 0});
}

GPtrArray *ply_summary_tables(const PlyFinding *finding) {
  const PlyResults *results = finding->results;
  GPtrArray *tables = g_ptr_array_new_with_free_func(free_table);
  if (results->entrants->len > 0) {
    gboolean is_duel = ply_results_are_duel(results);
    if (!is_duel)
      add_ratings(tables, finding)->is_main = TRUE;
    if (results->n_sides > 1)
      add_rows(tables, finding);
    add_standings(tables, results)->is_main = is_duel;
  } else if (results->parameter) {
    add_rows(tables, finding)->is_main = TRUE;
  } else {
    add_sides(tables, results)->is_main = TRUE;
    if (results->boards->len > 1)
      add_boards(tables, results);
  }
  for (guint i = 0; i < tables->len; i++)
    ((PlySummaryTable *)tables->pdata[i])->finding = finding;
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

int ply_summary_count_columns(const PlySummaryTable *table) {
  return PLY_COLUMN_AGAINST + (table->is_cross ? (int)table->lines->len : 0);
}

gboolean ply_summary_has_column(const PlySummaryTable *table, int column) {
  if (column == PLY_COLUMN_NAME || column == PLY_COLUMN_ELO)
    return column == PLY_COLUMN_NAME || table->has_elo;
  if (table->is_cross || column >= PLY_COLUMN_AGAINST)
    return column >= PLY_COLUMN_AGAINST && column < ply_summary_count_columns(table);
  if (column == PLY_COLUMN_MISS_RATE)
    return ply_results_have_misses(table->finding->results);
  return column != PLY_COLUMN_SCORE || ply_results_have_scores(table->finding->results);
}

char *ply_summary_title(const PlySummaryTable *table, int column) {
  const PlyResults *results = table->finding->results;
  const char *const titles[PLY_COLUMN_AGAINST] = {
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
      ply_results_have_scores(results) ? _(results->game->score_label) : "",
      _("Elo (95%)"),
  };
  if (column >= PLY_COLUMN_AGAINST)
    /* TRANSLATORS: a column of a cross-table: against the entrant in this place. */
    return g_strdup_printf(_("v. %d"), column - PLY_COLUMN_AGAINST + 1);
  return g_strdup(titles[column]);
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

static char *format_against(const PlyFinding *finding, guint place, guint opponent) {
  double share = ply_finding_share(finding, ply_finding_ranked(finding, place)->entrant,
                                   ply_finding_ranked(finding, opponent)->entrant);
  /* Exact halves round to even, so that the two sides' shares add up to 100. */
  return isnan(share) ? g_strdup("–") : g_strdup_printf(_("%.0f%%"), round(1e8 * share) / 1e6);
}

char *ply_summary_cell(const PlySummaryTable *table, guint index, int column) {
  const PlySummaryLine *line = ply_summary_line(table, index);
  const PlyTally *tally = &line->tally;
  if (!ply_summary_has_column(table, column))
    return g_strdup("");
  if (column >= PLY_COLUMN_AGAINST)
    return format_against(table->finding, index, column - PLY_COLUMN_AGAINST);
  switch (column) {
  case PLY_COLUMN_NAME:
    return table->is_cross ? g_strdup_printf("%u %s", index + 1, line->name) : g_strdup(line->name);
  case PLY_COLUMN_SCORE:
    return format_number(1, ply_tally_mean_score(tally));
  case PLY_COLUMN_ELO:
    return ply_format_elo(line->elo);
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
static void plot_players(PlyChart *chart, const PlyFinding *finding) {
  g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func(free_table);
  const PlySummaryTable *table = finding->ranking->len > 0 ? add_ratings(tables, finding)
                                                           : add_sides(tables, finding->results);
  for (guint i = 0; i < table->lines->len; i++) {
    const PlySummaryLine *line = ply_summary_line(table, i);
    guint series = ply_chart_add_series(chart, NULL);
    ply_chart_set_role(chart, series, table->is_cross ? PLY_ROLE_CHOSEN : PLY_ROLE_PLAYER + i);
    add_point(chart, series, ply_chart_category(chart, line->name),
              table->is_cross ? line->elo : ply_tally_win_rate(&line->tally));
  }
}

static void add_shares(PlyChart *chart, const PlyFinding *finding) {
  PlyDuelCounts counts = ply_finding_counts(finding);
  gboolean is_alone = finding->results->n_sides == 1;
  g_autofree char *won =
      g_strdup_printf(is_alone ? _("%u better") : C_("games", "%u won"), counts.won);
  g_autofree char *drawn =
      g_strdup_printf(is_alone ? _("%u the same") : C_("games", "%u drawn"), counts.drawn);
  g_autofree char *lost =
      g_strdup_printf(is_alone ? _("%u worse") : C_("games", "%u lost"), counts.lost);
  ply_chart_add_share(chart, won, counts.won, PLY_ROLE_PLAYER);
  ply_chart_add_share(chart, drawn, counts.drawn, PLY_ROLE_NEUTRAL);
  ply_chart_add_share(chart, lost, counts.lost, PLY_ROLE_PLAYER + 1);
}

static PlyChart *chart_duel(const PlyFinding *finding) {
  const PlyResults *results = finding->results;
  const char *trials = results->n_sides == 1 ? _("Seeds")
                       : results->swap       ? _("Pairs of games")
                                             : C_("count of games", "Games");
  PlyChart *chart = ply_chart_new(trials, _("Elo"));
  g_autofree char *above = g_strdup_printf(_("%s ahead"), finding->names[0]);
  g_autofree char *below = g_strdup_printf(_("%s ahead"), finding->names[1]);
  ply_chart_set_contest(chart, above, below);
  add_shares(chart, finding);
  guint series = ply_chart_add_series(chart, NULL);
  for (guint i = 0; i < finding->history->len; i++) {
    const PlyScores *scores = &g_array_index(finding->history, PlyScores, i);
    if (ply_scores_count(scores) > 0)
      add_point(chart, series, ply_scores_count(scores), ply_finding_elo(finding, scores));
  }
  return chart;
}

PlyChart *ply_summary_chart(const PlyFinding *finding) {
  const PlyResults *results = finding->results;
  if (!ply_summary_charts_lines(results))
    return chart_duel(finding);
  gboolean shows_misses = results->parameter && ply_results_have_misses(results);
  gboolean shows_elo = finding->ranking->len > 0;
  PlyChart *chart = ply_chart_new(results->parameter, shows_elo      ? _("Elo")
                                                      : shows_misses ? _("Balls missed")
                                                                     : _("Games won"));
  ply_chart_set_percent(chart, !shows_elo);
  if (results->parameter)
    plot_sweep(chart, results);
  else
    plot_players(chart, finding);
  return chart;
}

gboolean ply_summary_write_chart(const PlyResults *results, PlyFigure figure, const char *path,
                                 GError **error) {
  g_autoptr(PlyFinding) finding = ply_finding_new(results);
  g_autoptr(PlyChart) chart = ply_summary_chart(finding);
  guint distinct = ply_results_tally(results, PLY_ALL, PLY_ALL, 0).distinct;
  g_autofree char *headline = ply_finding_headline(finding);
  g_autofree char *basis =
      g_strdup_printf(ngettext("With 95%% intervals, from %u distinct game.",
                               "With 95%% intervals, from %u distinct games.", distinct),
                      distinct);
  g_autofree char *caption = headline ? g_strjoin(" ", headline, basis, NULL) : g_strdup(basis);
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

static void tell_default_moves(GString *text, const char *name, guint64 count) {
  guint shown = (guint)MIN(count, G_MAXUINT);
  if (count > 0)
    ply_append_sentence(text,
                        ngettext("“%s” gave no valid answer %u time, and got the default move.",
                                 "“%s” gave no valid answer %u times, and got the default move.",
                                 shown),
                        name, shown);
}

char *ply_summary_default_moves(const PlyResults *results) {
  GString *text = g_string_new(NULL);
  g_autoptr(GArray) standings = results->entrants->len > 0 ? ply_results_standings(results) : NULL;
  for (guint i = 0; standings && i < standings->len; i++) {
    const PlyEntrantTally *entrant = &g_array_index(standings, PlyEntrantTally, i);
    tell_default_moves(text, entrant->name, entrant->tally.default_moves);
  }
  for (guint row = 0; !standings && row < results->rows->len; row++)
    for (int side = 0; side < results->n_sides; side++)
      tell_default_moves(text, ply_results_row(results, row)->names[side],
                         ply_results_tally(results, row, PLY_ALL, side).default_moves);
  return g_string_free(text, text->len == 0);
}
