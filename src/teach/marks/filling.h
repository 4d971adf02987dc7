/* A gradebook with the marks put in, and an account of everyone who got none. */
#pragma once

#include "lab/grade/grade.h"
#include "teach/marks/gradebook.h"

typedef struct {
  const char *name;
  const char *id; /* may be NULL */
  double share;   /* of the points, from 0 to 1 */
} PlyMark;

/* A PlyMark for each submission. They borrow from the grading. */
GArray *ply_grading_list_marks(const PlyGrading *grading);

typedef enum {
  PLY_NO_ROW_FOR_MARK,  /* a submission that the gradebook does not list */
  PLY_NO_MARK_FOR_ROW,  /* a student with no submission */
  PLY_MARK_IS_DOUBTFUL, /* a student whom a mark fits no better than another does */
  PLY_ROW_IS_KEPT,      /* the cell holds a word, such as Canvas's EX */
  PLY_ROW_IS_REPLACED,  /* the cell held another mark */
  PLY_N_FILLING_LISTS,
} PlyFillingList;

typedef struct {
  GBytes *bytes;
  char *summary;                          /* a sentence */
  GPtrArray *people[PLY_N_FILLING_LISTS]; /* their names */
} PlyFilling;

/* It fails if the column has no maximum, or if nobody matches. Neither depends on the shares, so
 * it can be tried before the grading. */
PlyFilling *ply_gradebook_fill(const PlyGradebook *book, const PlyGradebookColumn *column,
                               const GArray *marks, GError **error);
void ply_filling_free(PlyFilling *filling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyFilling, ply_filling_free)

/* Translated. */
const char *ply_filling_list_title(PlyFillingList list);
