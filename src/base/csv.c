#include "base/csv.h"

#include <math.h>

#define DIGITS "0123456789"
#define MAX_PLAIN_DIGITS 11 /* a spreadsheet writes longer numbers with an exponent */

struct PlyCsv {
  GString *text;
  char separator;
  gboolean row_has_cells;
};

gboolean ply_csv_parse_separator(const char *text, char *separator, GError **error) {
  if (!text || g_str_equal(text, ","))
    *separator = ',';
  else if (g_str_equal(text, ";"))
    *separator = ';';
  else if (g_str_equal(text, "\t") || g_ascii_strcasecmp(text, "tab") == 0)
    *separator = '\t';
  else
    return ply_fail(error, "%s", _("the separator must be “,”, “;” or “tab”"));
  return TRUE;
}

PlyCsv *ply_csv_new(char separator) {
  PlyCsv *csv = g_new0(PlyCsv, 1);
  csv->text = g_string_new("\xEF\xBB\xBF");
  csv->separator = separator;
  return csv;
}

void ply_csv_free(PlyCsv *csv) {
  g_string_free(csv->text, TRUE);
  g_free(csv);
}

static void add_cell(PlyCsv *csv, const char *cell) {
  if (csv->row_has_cells)
    g_string_append_c(csv->text, csv->separator);
  csv->row_has_cells = TRUE;
  g_string_append(csv->text, cell);
}

void ply_csv_add_text(PlyCsv *csv, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
  g_autoptr(GString) cell = g_string_new(valid);
  char first = valid[strspn(valid, " \t\r\n")];
  if (first && strchr("=+-@", first))
    g_string_prepend_c(cell, '\'');
  /* Any separator is quoted, as a spreadsheet may guess another than ours. */
  if (strpbrk(valid, "\",;\t\r\n")) {
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_prepend_c(cell, '"');
    g_string_append_c(cell, '"');
  }
  add_cell(csv, cell->str);
}

static gboolean would_be_rewritten(const char *name) {
  gsize length = strlen(name);
  if (strspn(name, DIGITS) == length)
    return length > MAX_PLAIN_DIGITS || (length > 1 && *name == '0');
  return g_ascii_isdigit(*name) && strspn(name, DIGITS ".,-/:%eE ") == length;
}

void ply_csv_add_name(PlyCsv *csv, const char *name) {
  g_autofree char *text = g_strconcat(name && would_be_rewritten(name) ? "'" : "", name, NULL);
  ply_csv_add_text(csv, text);
}

void ply_csv_add_texts(PlyCsv *csv, const char *const *texts) {
  for (; *texts; texts++)
    ply_csv_add_text(csv, *texts);
}

void ply_csv_add_count(PlyCsv *csv, guint64 count) {
  g_autofree char *digits = g_strdup_printf("%" G_GUINT64_FORMAT, count);
  add_cell(csv, digits);
}

void ply_csv_add_number(PlyCsv *csv, double number) {
  char digits[DBL_MAX_10_EXP + G_ASCII_DTOSTR_BUF_SIZE] = "";
  if (isfinite(number)) {
    char *end = strchr(g_ascii_formatd(digits, sizeof digits, "%.6f", number), '\0');
    while (end[-1] == '0')
      end--;
    end[end[-1] == '.' ? -1 : 0] = '\0';
  }
  add_cell(csv, csv->separator == ';' ? g_strdelimit(digits, ".", ',') : digits);
}

void ply_csv_end_row(PlyCsv *csv) {
  g_string_append(csv->text, "\r\n");
  csv->row_has_cells = FALSE;
}

const char *ply_csv_text(const PlyCsv *csv) {
  return csv->text->str;
}
