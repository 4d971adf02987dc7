#include "teach/marks/gradebook.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"

#define DIGITS "0123456789"
#define MIN_HEADINGS 3 /* a row with fewer is a title that someone added */

gboolean ply_gradebook_read_number(const char *text, double *value) {
  if (!g_ascii_isdigit(*text) || text[strspn(text, DIGITS ".,")])
    return FALSE;
  g_autoptr(GString) plain = g_string_new(NULL);
  for (; *text; text++)
    if (g_ascii_isdigit(*text))
      g_string_append_c(plain, *text);
    else if (!strpbrk(text + 1, ".,"))
      g_string_append_c(plain, '.');
    else if (strspn(text + 1, DIGITS) != 3)
      return FALSE;
  return ply_text_to_number(plain->str, value);
}

static void clear_student(gpointer student) {
  g_free(((PlyGradebookStudent *)student)->id);
}

static void clear_column(gpointer data) {
  PlyGradebookColumn *column = data;
  g_free(column->title);
  g_free(column->maximum);
}

static void add_student(PlyGradebook *book, guint row, const char *id) {
  PlyGradebookStudent student = {row, g_strdup(id)};
  g_array_append_val(book->students, student);
}

static void add_column(PlyGradebook *book, guint heading, guint index, char *maximum) {
  PlyGradebookColumn column = {index, ply_sheet_dup_text(book->sheet, heading, index), maximum};
  g_array_append_val(book->columns, column);
}

static guint row_of(const PlyGradebook *book, guint student) {
  return g_array_index(book->students, PlyGradebookStudent, student).row;
}

/* The first column from `column` on that is not empty in that row, or else the row's width. */
static guint skip_empty(const PlySheet *sheet, guint row, guint column) {
  for (; column < ply_sheet_width(sheet, row); column++) {
    g_autofree char *text = ply_sheet_dup_text(sheet, row, column);
    if (*text)
      break;
  }
  return column;
}

static gboolean has_headings(const PlySheet *sheet, guint row) {
  guint column = 0;
  for (int i = 0; i < MIN_HEADINGS; i++)
    column = skip_empty(sheet, row, column) + 1;
  return column <= ply_sheet_width(sheet, row);
}

/* Canvas. */

/* Where "(123)" begins, if the title ends so. */
static const char *find_assignment_number(const char *title) {
  const char *open = strrchr(title, '(');
  gsize n_digits = open ? strspn(open + 1, DIGITS) : 0;
  return n_digits > 0 && g_str_equal(open + 1 + n_digits, ")") ? open : NULL;
}

static gboolean find_id_column(const PlySheet *sheet, guint heading, guint *column) {
  for (*column = 0; *column < ply_sheet_width(sheet, heading); ++*column) {
    g_autofree char *title = ply_sheet_dup_text(sheet, heading, *column);
    if (g_ascii_strcasecmp(title, "ID") == 0)
      return TRUE;
  }
  return FALSE;
}

/* The points possible are in the last row above the students that has a label. */
static guint find_points_row(const PlyGradebook *book, guint heading) {
  guint row = row_of(book, 0) - 1;
  while (row > heading && skip_empty(book->sheet, row, 0) == ply_sheet_width(book->sheet, row))
    row--;
  return row;
}

static gboolean read_canvas(PlyGradebook *book, guint heading, guint id_column, GError **error) {
  const PlySheet *sheet = book->sheet;
  for (guint row = heading + 1; row < ply_sheet_height(sheet); row++) {
    g_autofree char *id = ply_sheet_dup_text(sheet, row, id_column);
    if (g_ascii_isdigit(*id))
      add_student(book, row, id);
  }
  if (book->students->len == 0)
    return ply_fail(error, "%s", _("it lists no student"));
  guint points = find_points_row(book, heading);
  for (guint i = 0; i < ply_sheet_width(sheet, heading); i++) {
    g_autofree char *title = ply_sheet_dup_text(sheet, heading, i);
    if (find_assignment_number(title))
      add_column(book, heading, i, ply_sheet_dup_text(sheet, points, i));
  }
  if (book->columns->len == 0)
    return ply_fail(error, "%s",
                    _("it has no column for an assignment, such as “Maze (123)”; publish the "
                      "assignment in Canvas, and export the gradebook again"));
  book->name_column = skip_empty(sheet, heading, 0);
  book->n_naming = g_array_index(book->columns, PlyGradebookColumn, 0).index;
  return TRUE;
}

/* Moodle. */

/* The number in "Participant 123", in any language. */
static const char *find_participant_number(const char *identifier) {
  const char *number = identifier + strcspn(identifier, DIGITS);
  return number > identifier && *number && !number[strspn(number, DIGITS)] ? number : NULL;
}

static gboolean is_maximum(const PlyGradebook *book, guint column) {
  double first = 0, value;
  for (guint i = 0; i < book->students->len; i++) {
    g_autofree char *text = ply_sheet_dup_text(book->sheet, row_of(book, i), column);
    if (!ply_gradebook_read_number(text, &value) || (i > 0 && value != first))
      return FALSE;
    first = value;
  }
  return TRUE;
}

/* A number after text is not a maximum: with one student, it may be that student's own. */
static gboolean could_hold_marks(const PlyGradebook *book, guint column) {
  double value;
  for (guint i = 0; i < book->students->len; i++) {
    g_autofree char *text = ply_sheet_dup_text(book->sheet, row_of(book, i), column);
    if (!*text || g_str_equal(text, "-") || ply_gradebook_read_number(text, &value))
      return TRUE;
  }
  return FALSE;
}

static gboolean read_moodle(PlyGradebook *book, guint heading, GError **error) {
  const PlySheet *sheet = book->sheet;
  guint first = skip_empty(sheet, heading, 0);
  for (guint row = heading + 1; row < ply_sheet_height(sheet); row++) {
    g_autofree char *identifier = ply_sheet_dup_text(sheet, row, first);
    if (find_participant_number(identifier))
      add_student(book, row, find_participant_number(identifier));
  }
  if (book->students->len == 0)
    return ply_fail(error, "%s",
                    _("this is neither a Moodle grading worksheet, whose rows begin like "
                      "“Participant 123”, nor a Canvas gradebook, which has a column “ID”"));
  /* The mark comes just before the maximum, which is the same for everyone. */
  for (guint i = first + 1; i + 1 < ply_sheet_width(sheet, heading); i++)
    if (is_maximum(book, i + 1) && !is_maximum(book, i + 2) && could_hold_marks(book, i))
      add_column(book, heading, i, ply_sheet_dup_text(sheet, row_of(book, 0), i + 1));
  if (book->columns->len == 0)
    return ply_fail(error, "%s",
                    _("no column gives the same maximum grade for everyone, just after the grade; "
                      "in Moodle, grade this assignment in points, and download its worksheet "
                      "again"));
  book->n_naming = g_array_index(book->columns, PlyGradebookColumn, book->columns->len - 1).index;
  /* Under blind marking, only the status and the team follow the identifier. */
  book->name_column = book->n_naming > first + 3 ? first + 1 : first;
  book->has_teams = TRUE;
  return TRUE;
}

/* Either. */

static gboolean read_book(PlyGradebook *book, GBytes *bytes, GError **error) {
  gsize length;
  const char *data = g_bytes_get_data(bytes, &length);
  if (length > (gsize)PLY_GRADEBOOK_MAX_MIB << 20)
    return ply_fail(error, _("a gradebook may be %d MiB at most"), PLY_GRADEBOOK_MAX_MIB);
  /* The marks go in as ASCII, among the file's own bytes. */
  g_autofree char *text = ply_text_decode(data, length, book->source, &book->notice, NULL);
  if (!text || (length > 0 && memchr(data, '\0', length)))
    return ply_fail(error, "%s",
                    _("this is not a CSV file in UTF-8; use the file just as Moodle or Canvas "
                      "gave it"));
  book->sheet = ply_sheet_read(bytes, error);
  if (!book->sheet)
    return FALSE;
  guint heading = 0, id_column;
  while (heading < ply_sheet_height(book->sheet) && !has_headings(book->sheet, heading))
    heading++;
  if (heading + 1 >= ply_sheet_height(book->sheet))
    return ply_fail(error, "%s", _("it lists no student"));
  return find_id_column(book->sheet, heading, &id_column)
             ? read_canvas(book, heading, id_column, error)
             : read_moodle(book, heading, error);
}

PlyGradebook *ply_gradebook_read(GBytes *bytes, const char *source, GError **error) {
  g_autoptr(PlyGradebook) book = g_new(PlyGradebook, 1);
  *book = (PlyGradebook){.source = g_strdup(source),
                         .students = ply_array_new(sizeof(PlyGradebookStudent), clear_student),
                         .columns = ply_array_new(sizeof(PlyGradebookColumn), clear_column)};
  if (read_book(book, bytes, error))
    return g_steal_pointer(&book);
  g_prefix_error(error, "%s: ", source);
  return NULL;
}

PlyGradebook *ply_gradebook_load(GFile *file, GError **error) {
  g_autofree char *source = ply_file_display_name(file);
  g_autoptr(GBytes) bytes = ply_file_load(file, source, NULL, error);
  return bytes ? ply_gradebook_read(bytes, source, error) : NULL;
}

void ply_gradebook_free(PlyGradebook *book) {
  g_free(book->source);
  g_free(book->notice);
  g_clear_pointer(&book->sheet, ply_sheet_free);
  g_array_unref(book->students);
  g_array_unref(book->columns);
  g_free(book);
}

static gboolean is_called(const PlyGradebookColumn *column, const char *wanted) {
  g_autofree char *valid = g_utf8_make_valid(wanted, -1);
  g_autofree char *name = ply_text_fold(valid);
  g_autofree char *title = ply_text_fold(column->title);
  const char *number = find_assignment_number(title);
  g_autofree char *as_number = g_strconcat("(", name, ")", NULL);
  g_autofree char *as_title = g_strconcat(name, " ", number, NULL);
  return g_str_equal(title, name) ||
         (number && (g_str_equal(number, as_number) || g_str_equal(title, as_title)));
}

static char *list_titles(const GPtrArray *columns) {
  g_auto(GStrv) titles = g_new0(char *, columns->len + 1);
  for (guint i = 0; i < columns->len; i++)
    titles[i] = g_strdup_printf(_("“%s”"), ((const PlyGradebookColumn *)columns->pdata[i])->title);
  return ply_text_alternatives((const char *const *)titles);
}

const PlyGradebookColumn *ply_gradebook_find_column(const PlyGradebook *book, const char *wanted,
                                                    GError **error) {
  g_autoptr(GPtrArray) all = g_ptr_array_new(), found = g_ptr_array_new();
  for (guint i = 0; i < book->columns->len; i++) {
    PlyGradebookColumn *column = &g_array_index(book->columns, PlyGradebookColumn, i);
    g_ptr_array_add(all, column);
    if (!wanted || is_called(column, wanted))
      g_ptr_array_add(found, column);
  }
  if (found->len == 1)
    return found->pdata[0];
  g_autofree char *titles = list_titles(found->len > 0 ? found : all);
  if (found->len > 0)
    return ply_fail_null(error, _("%s: several columns could take the marks; choose %s"),
                         book->source, titles);
  return ply_fail_null(error, _("%s: no column for marks is called “%s”; choose %s"), book->source,
                       wanted, titles);
}

gboolean ply_gradebook_check_copy(GFile *original, GFile *copy, GError **error) {
  const char *one = g_file_peek_path(original), *other = g_file_peek_path(copy);
  if (!g_file_equal(original, copy) && !(one && other && ply_is_same_file(one, other)))
    return TRUE;
  g_autofree char *name = ply_file_display_name(copy);
  return ply_fail(
      error, _("“%s” is your gradebook, which is never written over; give another name"), name);
}
