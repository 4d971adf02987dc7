/* A CSV file as cells that know where they lie, so that one can be replaced and all else kept. */
#pragma once

#include "base/base.h"

/* Offsets in the file, with the quotes. */
typedef struct {
  guint start, end;
} PlySheetCell;

typedef struct {
  GBytes *bytes;
  char separator;
  GArray *cells;  /* PlySheetCell, row after row */
  GArray *firsts; /* guint: the first cell of each row, and then the number of cells */
} PlySheet;

/* Of comma, semicolon and tab, it takes the separator that makes the most cells. */
PlySheet *ply_sheet_read(GBytes *bytes, GError **error);
void ply_sheet_free(PlySheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlySheet, ply_sheet_free)

static inline guint ply_sheet_height(const PlySheet *sheet) {
  return sheet->firsts->len - 1;
}

static inline guint ply_sheet_width(const PlySheet *sheet, guint row) {
  return g_array_index(sheet->firsts, guint, row + 1) - g_array_index(sheet->firsts, guint, row);
}

/* UTF-8, on one line and trimmed. It is empty past the end of the row. */
char *ply_sheet_dup_text(const PlySheet *sheet, guint row, guint column);

/* The file with `texts[row]` in that column of each row for which it is not NULL. */
GBytes *ply_sheet_replace(const PlySheet *sheet, guint column, char *const *texts);
