#include "cli/commands/arena/report.h"

#include "cli/output.h"

static void append_table(GString *out, const PlySummaryTable *table, PlySummaryColumn n_columns) {
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  for (guint row = 0; row <= table->lines->len; row++) {
    GStrv cells = g_new0(char *, n_columns + 1);
    for (PlySummaryColumn column = 0; column < n_columns; column++)
      cells[column] = row == 0 ? g_strdup(ply_summary_title(table, column))
                               : ply_summary_cell(ply_summary_line(table, row - 1), column);
    g_ptr_array_add(rows, cells);
  }
  if (table->heading)
    g_string_append_printf(out, "%s\n", table->heading);
  g_string_append(out, out->len > 0 ? "\n" : "");
  ply_append_table(out, rows, "lrrrrrrrrrr");
}

char *ply_arena_tables(const PlyResults *results) {
  g_autoptr(GPtrArray) tables = ply_summary_tables(results);
  GString *out = g_string_new(NULL);
  for (guint i = 0; i < tables->len; i++)
    append_table(out, tables->pdata[i],
                 ply_results_have_misses(results) ? PLY_N_SUMMARY_COLUMNS : PLY_COLUMN_MISS_RATE);
  return g_string_free(out, FALSE);
}
