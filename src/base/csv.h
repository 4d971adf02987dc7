/* CSV that spreadsheets open as it was meant: UTF-8 with a byte-order mark, and no formulas. */
#pragma once

#include "base/base.h"

typedef struct PlyCsv PlyCsv;

/* Reads ",", ";" or "tab". NULL is a comma. */
gboolean ply_csv_parse_separator(const char *text, char *separator, GError **error);

/* With ';', numbers have decimal commas. */
PlyCsv *ply_csv_new(char separator);
void ply_csv_free(PlyCsv *csv);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyCsv, ply_csv_free)

/* Text that a spreadsheet would run as a formula gets an apostrophe before it. NULL is empty. */
void ply_csv_add_text(PlyCsv *csv, const char *text);
/* So does a name that it would take for a number or a date and rewrite, such as 0012345. */
void ply_csv_add_name(PlyCsv *csv, const char *name);
/* `texts` ends with NULL. */
void ply_csv_add_texts(PlyCsv *csv, const char *const *texts);
void ply_csv_add_count(PlyCsv *csv, guint64 count);
/* To six decimals at most. What is not finite is an empty cell. */
void ply_csv_add_number(PlyCsv *csv, double number);
void ply_csv_end_row(PlyCsv *csv);

/* All that was added so far. */
const char *ply_csv_text(const PlyCsv *csv);
