/* An arena's results as people read them: tables and a chart, for the window and the terminal. */
#pragma once

#include "lab/arena/results.h"
#include "render/export/figure.h"

typedef struct {
  char *name;
  guint row, board; /* either may be PLY_ALL */
  int side;         /* or PLY_NO_SEAT for an entrant, which is on any side that has its name */
  PlyTally tally;
} PlySummaryLine;

typedef struct {
  char *heading;       /* may be NULL */
  char *subject;       /* the title of the names */
  GArray *lines;       /* PlySummaryLine */
  gboolean is_charted; /* of one table: the chart's points are its lines, in order */
} PlySummaryTable;

/* One PlySummaryTable or two. */
GPtrArray *ply_summary_tables(const PlyResults *results);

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
  PLY_COLUMN_MISS_RATE, /* only for a game that has misses */
  PLY_N_SUMMARY_COLUMNS,
} PlySummaryColumn;

const char *ply_summary_title(const PlySummaryTable *table, PlySummaryColumn column);
char *ply_summary_cell(const PlySummaryLine *line, PlySummaryColumn column);

PlyChart *ply_summary_chart(const PlyResults *results);

/* That chart with its title and caption. `figure` gives the look and size. */
gboolean ply_summary_write_chart(const PlyResults *results, PlyFigure figure, const char *path,
                                 GError **error);

/* Says that games were forfeited, and why the first was. NULL if none was. */
char *ply_summary_forfeits(const PlyResults *results);
