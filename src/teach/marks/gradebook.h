/* The teacher's own Moodle grading worksheet or Canvas gradebook. Moodle's headings are in the
 * teacher's language, so its columns are found by what they hold. */
#pragma once

#include "teach/marks/sheet.h"

#define PLY_GRADEBOOK_MAX_MIB 16

typedef struct {
  guint row;
  char *id; /* the site's number for the student */
} PlyGradebookStudent;

/* A column that could take the marks. */
typedef struct {
  guint index;
  char *title;
  char *maximum; /* as it is written; it may be no number */
} PlyGradebookColumn;

typedef struct {
  char *source;
  char *notice; /* as from ply_text_decode(); may be NULL */
  PlySheet *sheet;
  GArray *students; /* PlyGradebookStudent; never empty */
  GArray *columns;  /* PlyGradebookColumn; never empty */
  guint name_column;
  guint n_naming;     /* this many columns, from the first, say who a student is */
  gboolean has_teams; /* the last of them may hold a team's name */
} PlyGradebook;

PlyGradebook *ply_gradebook_read(GBytes *bytes, const char *source, GError **error);
PlyGradebook *ply_gradebook_load(GFile *file, GError **error);
void ply_gradebook_free(PlyGradebook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyGradebook, ply_gradebook_free)

/* By its title, with or without Canvas's number, or by that number. With NULL, the only one. */
const PlyGradebookColumn *ply_gradebook_find_column(const PlyGradebook *book, const char *wanted,
                                                    GError **error);

/* Reads 20, 20.00, 20,00 and 1,000.00 alike. */
gboolean ply_gradebook_read_number(const char *text, double *value);

/* Refuses to write the copy over the file that it was made from. */
gboolean ply_gradebook_check_copy(GFile *original, GFile *copy, GError **error);
