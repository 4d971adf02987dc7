/* The lesson that a window is going through. Its changes are the session's PLY_CHANGED_TEACHING.
 * Only course.c writes to it. */
#pragma once

#include "app/kit/context.h"
#include "teach/lesson/lesson.h"

typedef enum {
  PLY_STEP_OPEN,     /* its question or task, if it has one, is still to do */
  PLY_STEP_REVEALED, /* the board shows the answer, or the lesson's solution */
  PLY_STEP_SOLVED,   /* by the user, whose board stays */
} PlyStepState;

typedef struct {
  PlyContext *context;
  PlyLesson *lesson; /* NULL outside a lesson */
  GFile *file;
  char *id;
  guint index;
  PlyStepState state;
  guint visit;             /* changes each time that a step is set up */
  PlyRehearsal *rehearsal; /* NULL if the step could not be set up */
  char *mistake;           /* in the lesson's file, or NULL */
  char *feedback;          /* why the task is not done yet, or NULL */

  GCancellable *work; /* while a worker is out */
  GFileMonitor *monitor;
  guint reload;
  gboolean is_staging;
  gboolean has_own_board; /* the document is one that a lesson set up */
} PlyCourse;

/* `widget` is a window or any widget in one. The session owns the course. */
PlyCourse *ply_course_of(gpointer widget);

/* Guards unsaved work, then resumes the lesson. A file that cannot be read changes nothing. */
void ply_course_open(PlyContext *context, GFile *file);
/* The board stays. */
void ply_course_close(PlyCourse *self);

void ply_course_go(PlyCourse *self, guint index, PlyStepState state);
void ply_course_reveal(PlyCourse *self);
void ply_course_check_task(PlyCourse *self);

/* NULL outside a lesson. */
const PlyLessonStep *ply_course_step(const PlyCourse *self);
/* Whether the step has a question or a task that is still to do. */
gboolean ply_course_is_waiting(const PlyCourse *self);
/* How the step is set up now; NULL if it is not. */
const PlyStaging *ply_course_staging(const PlyCourse *self);

/* course-actions.c: those of lessons, and those of the clicker. */
void ply_course_add_actions(PlyContext *context);
