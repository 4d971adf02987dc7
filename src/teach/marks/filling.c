#include "teach/marks/filling.h"

#include "base/text.h"

#define MAX_DECIMALS 5

typedef struct {
  GPtrArray *words;    /* what its naming cells hold, to compare names with */
  const PlyMark *mark; /* or NULL */
  gboolean is_doubtful;
} GradebookSeat;

typedef struct {
  const PlyGradebook *book;
  const PlyGradebookColumn *column;
  GArray *seats; /* by student */
  double maximum;
  gboolean has_comma;
  char format[8];
} GradebookFiller;

GArray *ply_grading_list_marks(const PlyGrading *grading) {
  GArray *marks = g_array_new(FALSE, FALSE, sizeof(PlyMark));
  double most = ply_grading_max_points(grading);
  for (guint i = 0; i < grading->submissions->len; i++) {
    const PlySubmission *submission = grading->submissions->pdata[i];
    PlyMark mark = {submission->student, submission->id,
                    most > 0 ? ply_submission_points(grading, submission) / most : 0};
    g_array_append_val(marks, mark);
  }
  return marks;
}

static const PlyGradebookStudent *student_at(const GradebookFiller *filler, guint index) {
  return &g_array_index(filler->book->students, PlyGradebookStudent, index);
}

static GradebookSeat *seat_at(const GradebookFiller *filler, guint index) {
  return &g_array_index(filler->seats, GradebookSeat, index);
}

/* Matching. */

/* A Mac writes an accent apart from its letter, and Moodle's zip has a space for "_". */
static char *fold_name(const char *name) {
  g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_DEFAULT_COMPOSE);
  return ply_text_fold(composed ? g_strdelimit(composed, "_", ' ') : "");
}

static void clear_seat(gpointer seat) {
  g_ptr_array_unref(((GradebookSeat *)seat)->words);
}

static GArray *list_seats(const PlyGradebook *book) {
  GArray *seats = ply_array_new(sizeof(GradebookSeat), clear_seat);
  for (guint i = 0; i < book->students->len; i++) {
    guint row = g_array_index(book->students, PlyGradebookStudent, i).row;
    GradebookSeat seat = {g_ptr_array_new_with_free_func(g_free)};
    for (guint j = 0; j < MIN(book->n_naming, ply_sheet_width(book->sheet, row)); j++) {
      g_autofree char *text = ply_sheet_dup_text(book->sheet, row, j);
      g_ptr_array_add(seat.words, fold_name(text));
    }
    g_array_append_val(seats, seat);
  }
  return seats;
}

typedef enum { BY_TEAM, BY_ID, BY_NAME, N_MATCHINGS } GradebookMatching;

static gboolean fits(const GradebookFiller *filler, guint index, GradebookMatching how,
                     const char *id, const char *name) {
  GPtrArray *words = seat_at(filler, index)->words;
  if (how == BY_ID)
    return g_strcmp0(id, student_at(filler, index)->id) == 0;
  if (how == BY_TEAM)
    return filler->book->has_teams && *name && words->len == filler->book->n_naming &&
           g_str_equal(words->pdata[words->len - 1], name);
  /* One that has a number and no row is somebody else, even with the same name. */
  return !id && *name && g_ptr_array_find_with_equal_func(words, name, g_str_equal, NULL);
}

/* FALSE if it fits nobody. A team comes first, as its number may be some student's too. */
static gboolean seat_mark(GradebookFiller *filler, const PlyMark *mark) {
  g_autofree char *name = fold_name(mark->name);
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  for (GradebookMatching how = BY_TEAM; how < N_MATCHINGS && found->len == 0; how++) {
    for (guint i = 0; i < filler->seats->len; i++)
      if (fits(filler, i, how, mark->id, name))
        g_ptr_array_add(found, seat_at(filler, i));
    for (guint i = 0; i < found->len; i++) {
      GradebookSeat *seat = found->pdata[i];
      seat->is_doubtful |= seat->mark || (how == BY_NAME && found->len > 1);
      seat->mark = mark;
    }
  }
  return found->len > 0;
}

/* Writing. */

/* Marks are written as the maximum is, or failing that as the separator suggests. */
static gboolean read_maximum(GradebookFiller *filler, GError **error) {
  const char *text = filler->column->maximum;
  if (!ply_gradebook_read_number(text, &filler->maximum) || filler->maximum <= 0)
    return ply_fail(error,
                    _("%s: “%s” has no points possible to scale the marks to; set them on the "
                      "site, and download the file again"),
                    filler->book->source, filler->column->title);
  const char *point = strchr(text, '\0');
  while (point > text && g_ascii_isdigit(point[-1]))
    point--;
  filler->has_comma = point > text ? point[-1] == ',' : filler->book->sheet->separator == ';';
  int n_decimals = point > text ? (int)MIN(strlen(point), MAX_DECIMALS) : 0;
  g_snprintf(filler->format, sizeof filler->format, "%%.%df", MAX(n_decimals, 2));
  return TRUE;
}

static char *write_mark(const GradebookFiller *filler, const PlyMark *mark) {
  char digits[DBL_MAX_10_EXP + G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(digits, sizeof digits, filler->format, mark->share * filler->maximum);
  return g_strdup(filler->has_comma ? g_strdelimit(digits, ".", ',') : digits);
}

/* `aside` may be NULL. */
static void list_person(PlyFilling *filling, PlyFillingList list, const char *name,
                        const char *aside) {
  g_autofree char *both = aside ? g_strdup_printf("%s (%s)", name, aside) : g_strdup(name);
  g_ptr_array_add(filling->people[list], ply_text_one_line(both));
}

/* The new text of that student's cell, or NULL to leave it. */
static char *fill_cell(const GradebookFiller *filler, guint index, PlyFilling *filling) {
  const PlyGradebookStudent *student = student_at(filler, index);
  const GradebookSeat *seat = seat_at(filler, index);
  const PlySheet *sheet = filler->book->sheet;
  g_autofree char *name = ply_sheet_dup_text(sheet, student->row, filler->book->name_column);
  g_autofree char *old = ply_sheet_dup_text(sheet, student->row, filler->column->index);
  double before, after;
  gboolean had_mark = ply_gradebook_read_number(old, &before);
  if (!had_mark && *old && !g_str_equal(old, "-")) {
    list_person(filling, PLY_ROW_IS_KEPT, name, old);
    return NULL;
  }
  if (!seat->mark || seat->is_doubtful) {
    list_person(filling, seat->mark ? PLY_MARK_IS_DOUBTFUL : PLY_NO_MARK_FOR_ROW, name,
                g_str_has_suffix(name, student->id) ? NULL : student->id);
    return NULL;
  }
  char *text = write_mark(filler, seat->mark);
  if (had_mark && ply_gradebook_read_number(text, &after) && before != after) {
    g_autofree char *change = g_strconcat(old, " → ", text, NULL);
    list_person(filling, PLY_ROW_IS_REPLACED, name, change);
  }
  return text;
}

static void fill_cells(const GradebookFiller *filler, PlyFilling *filling) {
  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_set_size(texts, (int)ply_sheet_height(filler->book->sheet));
  guint n_filled = 0;
  for (guint i = 0; i < filler->seats->len; i++) {
    char *text = fill_cell(filler, i, filling);
    texts->pdata[student_at(filler, i)->row] = text;
    n_filled += text != NULL;
  }
  filling->bytes =
      ply_sheet_replace(filler->book->sheet, filler->column->index, (char **)texts->pdata);
  g_autofree char *maximum = ply_text_score(filler->maximum);
  filling->summary = g_strdup_printf(_("Students with a mark in “%s”, out of %s: %u of %u."),
                                     filler->column->title, maximum, n_filled, filler->seats->len);
}

PlyFilling *ply_gradebook_fill(const PlyGradebook *book, const PlyGradebookColumn *column,
                               const GArray *marks, GError **error) {
  g_autoptr(GArray) seats = list_seats(book);
  GradebookFiller filler = {book, column, seats};
  if (!read_maximum(&filler, error))
    return NULL;
  g_autoptr(PlyFilling) filling = g_new0(PlyFilling, 1);
  for (int list = 0; list < PLY_N_FILLING_LISTS; list++)
    filling->people[list] = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < marks->len; i++) {
    const PlyMark *mark = &g_array_index(marks, PlyMark, i);
    if (!seat_mark(&filler, mark))
      list_person(filling, PLY_NO_ROW_FOR_MARK, mark->name, mark->id);
  }
  if (filling->people[PLY_NO_ROW_FOR_MARK]->len == marks->len)
    return ply_fail_null(error,
                         _("%s lists none of the students who handed in; download the gradebook "
                           "and the submissions from the same assignment"),
                         book->source);
  fill_cells(&filler, filling);
  return g_steal_pointer(&filling);
}

void ply_filling_free(PlyFilling *filling) {
  g_clear_pointer(&filling->bytes, g_bytes_unref);
  g_free(filling->summary);
  for (int list = 0; list < PLY_N_FILLING_LISTS; list++)
    g_ptr_array_unref(filling->people[list]);
  g_free(filling);
}

const char *ply_filling_list_title(PlyFillingList list) {
  static const char *const titles[PLY_N_FILLING_LISTS] = {
      [PLY_NO_ROW_FOR_MARK] = N_("Handed in, but not in the gradebook"),
      [PLY_NO_MARK_FOR_ROW] = N_("In the gradebook, but with no submission"),
      [PLY_MARK_IS_DOUBTFUL] = N_("Not filled in, as two submissions or two students match"),
      [PLY_ROW_IS_KEPT] = N_("Left as they were, since the cell holds a word"),
      [PLY_ROW_IS_REPLACED] = N_("Had another mark, which is replaced"),
  };
  return _(titles[list]);
}
