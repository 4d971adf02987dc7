/* An assignment is a folder with handout.md, starter/, solution/ and tests/. From those are made
 * handout.html, and the zip that students get. */
#pragma once

#include "teach/assignment/test-list.h"
#include "teach/assignment/translation.h"

#define PLY_STUDENT_ZIP "student.zip"

/* One that is ready to set, in the user's language. */
typedef struct {
  char *name, *title;
  const PlyGame *game;
  PlyTestTally tally;
} PlyReadyAssignment;

/* PlyReadyAssignment, in the order of a course. */
GArray *ply_assignments_list(void);

/* With neither `name` nor `tests`, the folder holds an assignment already, and only what is made
 * from its files is written. */
typedef struct {
  char *folder;
  char *name;           /* of a ready assignment */
  char *tests;          /* or a teacher's own folder of tests */
  const char *language; /* NULL for the handout's, or else the user's */
} PlyAssignmentPlan;

void ply_assignment_plan_clear(PlyAssignmentPlan *plan);

/* A new one is written whole or not at all. Returns sentences that say what students get. */
char *ply_assignment_write(const PlyAssignmentPlan *plan, GCancellable *cancellable,
                           GError **error);

/* Sentences that count the tests and the points. */
char *ply_test_tally_describe(const PlyTestTally *tally);
