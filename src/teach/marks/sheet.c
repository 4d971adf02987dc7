#include "teach/marks/sheet.h"

#include "base/text.h"

#define SAMPLED_ROWS 5 /* the headings are among these */

typedef struct {
  const char *text;
  guint length, at;
} SheetScanner;

static gboolean is_at(const SheetScanner *scanner, char character) {
  return scanner->at < scanner->length && scanner->text[scanner->at] == character;
}

static gboolean take(SheetScanner *scanner, char character) {
  gboolean is_there = is_at(scanner, character);
  scanner->at += is_there;
  return is_there;
}

/* FALSE if its quote is never closed. */
static gboolean skip_cell(SheetScanner *scanner, char separator) {
  while (take(scanner, ' '))
    ;
  /* A doubled quote closes the text and opens it again. */
  while (take(scanner, '"')) {
    const char *quote = memchr(scanner->text + scanner->at, '"', scanner->length - scanner->at);
    if (!quote)
      return FALSE;
    scanner->at = (guint)(quote + 1 - scanner->text);
  }
  while (scanner->at < scanner->length && !is_at(scanner, separator) && !is_at(scanner, '\r') &&
         !is_at(scanner, '\n'))
    scanner->at++;
  return TRUE;
}

static gboolean refuse_quote(const char *text, guint start, GError **error) {
  int line = 1;
  for (guint i = 0; i < start; i++)
    line += text[i] == '\n';
  return ply_fail(error, _("a quote on line %d is never closed"), line);
}

static gboolean split(PlySheet *sheet, guint max_rows, GError **error) {
  SheetScanner scanner = {g_bytes_get_data(sheet->bytes, NULL), g_bytes_get_size(sheet->bytes)};
  if (scanner.length >= 3 && memcmp(scanner.text, "\xEF\xBB\xBF", 3) == 0)
    scanner.at = 3;
  g_array_set_size(sheet->cells, 0);
  g_array_set_size(sheet->firsts, 1);
  while (scanner.at < scanner.length && ply_sheet_height(sheet) < max_rows) {
    do {
      PlySheetCell cell = {scanner.at};
      if (!skip_cell(&scanner, sheet->separator))
        return refuse_quote(scanner.text, cell.start, error);
      cell.end = scanner.at;
      g_array_append_val(sheet->cells, cell);
    } while (take(&scanner, sheet->separator));
    while (take(&scanner, '\r') || take(&scanner, '\n'))
      ;
    g_array_append_val(sheet->firsts, sheet->cells->len);
  }
  return TRUE;
}

static char choose_separator(PlySheet *sheet) {
  char best = ',';
  guint most = 0;
  for (const char *separator = ",;\t"; *separator; separator++) {
    sheet->separator = *separator;
    split(sheet, SAMPLED_ROWS, NULL);
    /* Every row is as wide as the headings, but only some have commas in their text. */
    guint count = g_array_index(sheet->firsts, guint, ply_sheet_height(sheet));
    if (count > most)
      best = *separator;
    most = MAX(most, count);
  }
  return best;
}

PlySheet *ply_sheet_read(GBytes *bytes, GError **error) {
  g_autoptr(PlySheet) sheet = g_new(PlySheet, 1);
  *sheet = (PlySheet){.bytes = g_bytes_ref(bytes),
                      .cells = g_array_new(FALSE, FALSE, sizeof(PlySheetCell)),
                      .firsts = g_array_new(FALSE, TRUE, sizeof(guint))};
  sheet->separator = choose_separator(sheet);
  return split(sheet, G_MAXUINT, error) ? g_steal_pointer(&sheet) : NULL;
}

void ply_sheet_free(PlySheet *sheet) {
  g_bytes_unref(sheet->bytes);
  g_array_unref(sheet->cells);
  g_array_unref(sheet->firsts);
  g_free(sheet);
}

static PlySheetCell cell_at(const PlySheet *sheet, guint row, guint column) {
  return g_array_index(sheet->cells, PlySheetCell,
                       g_array_index(sheet->firsts, guint, row) + column);
}

char *ply_sheet_dup_text(const PlySheet *sheet, guint row, guint column) {
  if (column >= ply_sheet_width(sheet, row))
    return g_strdup("");
  PlySheetCell cell = cell_at(sheet, row, column);
  const char *bytes = g_bytes_get_data(sheet->bytes, NULL);
  g_autofree char *raw = ply_text_decode(bytes + cell.start, cell.end - cell.start, "", NULL, NULL);
  g_autoptr(GString) text = g_string_new(raw ? g_strstrip(raw) : "");
  if (text->len >= 2 && text->str[0] == '"' && text->str[text->len - 1] == '"') {
    g_string_erase(g_string_truncate(text, text->len - 1), 0, 1);
    g_string_replace(text, "\"\"", "\"", 0);
  }
  g_autofree char *line = ply_text_one_line(text->str);
  return ply_text_trim(line);
}

GBytes *ply_sheet_replace(const PlySheet *sheet, guint column, char *const *texts) {
  const char *bytes = g_bytes_get_data(sheet->bytes, NULL);
  GString *out = g_string_new(NULL);
  gssize copied = 0;
  for (guint row = 0; row < ply_sheet_height(sheet); row++) {
    if (!texts[row])
      continue;
    /* A spreadsheet may have dropped the empty cells at the end of the row. */
    guint last = MIN(column, ply_sheet_width(sheet, row) - 1);
    PlySheetCell cell = cell_at(sheet, row, last);
    guint start = last == column ? cell.start : cell.end;
    g_string_append_len(out, bytes + copied, start - copied);
    for (; last < column; last++)
      g_string_append_c(out, sheet->separator);
    gboolean is_quoted =
        strchr(texts[row], sheet->separator) || (start < cell.end && bytes[start] == '"');
    g_string_append_printf(out, is_quoted ? "\"%s\"" : "%s", texts[row]);
    copied = cell.end;
  }
  g_string_append_len(out, bytes + copied, (gssize)g_bytes_get_size(sheet->bytes) - copied);
  return g_string_free_to_bytes(out);
}
