/* Exercises to print, with their answer key. */
#pragma once

#include "teach/practice/topic.h"
#include "teach/worksheet/printer.h"

#define PLY_MAX_COPIES 200

/* The paper of the user's locale. */
PlyPaper ply_paper_default(void);

typedef struct {
  GStrv paths;    /* of folders, scenarios and lessons, whose questions every copy has */
  GArray *topics; /* PlyTopic: each gives every copy a position of its own */
  char *title;    /* may be NULL */
  PlyPaper paper;
  int n_copies;
  guint64 seed; /* of the first copy; the others count on from it */
  gboolean has_separate_key;
} PlyWorksheetPlan;

void ply_worksheet_plan_clear(PlyWorksheetPlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyWorksheetPlan, ply_worksheet_plan_clear)

/* PDFs. With no separate key, that follows the last copy in `sheets`. */
typedef struct {
  GBytes *sheets, *key;
} PlyWorksheet;

void ply_worksheet_clear(PlyWorksheet *worksheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyWorksheet, ply_worksheet_clear)

/* No program is run. `notices` gets a line for each file that has a notice. */
gboolean ply_worksheet_make(const PlyWorksheetPlan *plan, PlyWorksheet *worksheet, GString *notices,
                            GCancellable *cancellable, GError **error);
