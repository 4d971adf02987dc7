/* Gradebooks: one that is filled in has the same rows, and the same text in every other column. */
#include "fuzz/fuzz.h"

#include "teach/marks/filling.h"

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  return 0;
}

static void compare(const PlySheet *before, GBytes *bytes, guint filled) {
  g_autoptr(PlySheet) after = ply_sheet_read(bytes, NULL);
  if (!after || after->separator != before->separator)
    return;
  g_assert_cmpuint(ply_sheet_height(after), ==, ply_sheet_height(before));
  for (guint row = 0; row < ply_sheet_height(after); row++) {
    for (guint column = 0; column < ply_sheet_width(after, row); column++) {
      g_autofree char *old = ply_sheet_dup_text(before, row, column);
      g_autofree char *now = ply_sheet_dup_text(after, row, column);
      g_assert_true(column == filled || g_str_equal(old, now));
    }
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const PlyMark some[] = {{"student-01", "101", 0.5}, {"student-02", NULL, 1}};
  g_autoptr(GBytes) bytes = g_bytes_new(data, size);
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyGradebook) book = ply_gradebook_read(bytes, "book", &error);
  g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(PlyMark));
  g_array_append_vals(marks, some, G_N_ELEMENTS(some));
  if (book && ply_gradebook_find_column(book, NULL, &error))
    g_assert_cmpuint(book->columns->len, ==, 1);
  g_assert_true(!error || g_utf8_validate(error->message, -1, NULL));
  if (!book)
    return 0;
  const PlyGradebookColumn *column = &g_array_index(book->columns, PlyGradebookColumn, 0);
  g_autoptr(PlyFilling) filling = ply_gradebook_fill(book, column, marks, NULL);
  if (filling)
    compare(book->sheet, filling->bytes, column->index);
  return 0;
}
