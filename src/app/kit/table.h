/* Rows of text. A table knows only how many there are, and asks for each cell that comes on screen,
 * so a million rows cost little. A template gives it a GtkScrolledWindow that holds either
 *   a GtkColumnView, in which choosing a row emits "selected", or
 *   a GtkListView, which is column 0 with no title and no selection. */
#pragma once

#include "app/kit/widgets.h"

#define PLY_TYPE_TABLE (ply_table_get_type())
G_DECLARE_FINAL_TYPE(PlyTable, ply_table, PLY, TABLE, AdwBin)

#define PLY_NO_ROW GTK_INVALID_LIST_POSITION

/* Rows count from 0, in their own order, whatever the user sorts them by. */
typedef void (*PlyTableShowFunc)(GtkLabel *cell, guint row, int column, gpointer data);
typedef int (*PlyTableRankFunc)(guint row, int column, gpointer data);

/* Call it first. With `rank`, which may be NULL, a click on a title sorts by that column. */
void ply_table_set_source(PlyTable *self, PlyTableShowFunc show, PlyTableRankFunc rank,
                          gpointer data);

/* Borrowed. `column` is the number that the two functions get. */
GtkColumnViewColumn *ply_table_add_column(PlyTable *self, int column, const char *title);

/* Shows every cell again. That disturbs neither the selection, the focus nor the scrolling. */
void ply_table_refresh(PlyTable *self, guint n_rows);

guint ply_table_get_selected(PlyTable *self); /* or PLY_NO_ROW */
/* For a table with no `rank`. */
void ply_table_select(PlyTable *self, guint row);
