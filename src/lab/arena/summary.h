/* An arena's results as people read them: tables and a chart, for the window and the terminal. */
#pragma once

#include "lab/arena/finding.h"
#include "render/export/figure.h"

typedef struct {
  char *name;
  guint row, board; /* either may be PLY_ALL */
  int side;         /* or PLY_NO_SEAT for an entrant, which is on any side that has its name */
  PlyTally tally;
  PlyRate elo;
} PlySummaryLine;

typedef struct {
  char *heading;    /* may be NULL */
  char *subject;    /* the title of the names */
  GArray *lines;    /* PlySummaryLine */
  gboolean is_main; /* of one table: the chart is about its lines */
  gboolean has_elo;
  gboolean is_cross;         /* it has a column for each of its lines */
  const PlyFinding *finding; /* borrowed */
} PlySummaryTable;

#define PLY_SUMMARY_MAX_TABLES 3

/* Of PlySummaryTable: one at least. */
GPtrArray *ply_summary_tables(const PlyFinding *finding);

static inline const PlySummaryLine *ply_summary_line(const PlySummaryTable *table, guint index) {
  return &g_array_index(table->lines, PlySummaryLine, index);
}

/* The side that a line is about in this game, or PLY_NO_SEAT if the game is not one of its own. */
int ply_summary_line_side(const PlyResults *results, const PlySummaryLine *line,
                          const PlyGameRecord *game);

typedef enum {
  PLY_COLUMN_NAME,
  PLY_COLUMN_GAMES,
  PLY_COLUMN_DISTINCT,
  PLY_COLUMN_WON,
  PLY_COLUMN_LOST,
  PLY_COLUMN_DRAWN,
  PLY_COLUMN_STALLED,
  PLY_COLUMN_WIN_RATE,
  PLY_COLUMN_TICKS,
  PLY_COLUMN_TIME,
  PLY_COLUMN_MISS_RATE,
  PLY_COLUMN_SCORE,
  PLY_COLUMN_ELO,
  PLY_COLUMN_AGAINST, /* the first line of a cross-table; the others follow */
} PlySummaryColumn;

/* A table has some of the columns below this count. */
int ply_summary_count_columns(const PlySummaryTable *table);
gboolean ply_summary_has_column(const PlySummaryTable *table, int column);
char *ply_summary_title(const PlySummaryTable *table, int column);
char *ply_summary_cell(const PlySummaryTable *table, guint index, int column);

/* The estimate of a duel as it narrows, or else a point for each line of the main table. */
PlyChart *ply_summary_chart(const PlyFinding *finding);

static inline gboolean ply_summary_charts_lines(const PlyResults *results) {
  return results->parameter || !ply_results_are_duel(results);
}

/* That chart with its title and caption. `figure` gives the look and size. */
gboolean ply_summary_write_chart(const PlyResults *results, PlyFigure figure, const char *path,
                                 GError **error);

/* Says that games were forfeited, and why the first was. NULL if none was. */
char *ply_summary_forfeits(const PlyResults *results);

/* Says, on one line, which bots were given default moves. NULL if none was. */
char *ply_summary_default_moves(const PlyResults *results);
