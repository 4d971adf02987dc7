/* A session's way through a lesson. Its changes are the session's PLY_CHANGED_TEACHING.
 *
 * Signals:
 *   lesson-read (GFile *, error)   after ply_course_read(); `error` is a message, or NULL
 *   step-shown (PlyStaging *)      the session shows a step; NULL when the lesson has closed */
#pragma once

#include "session/session.h"
#include "teach/lesson/lesson.h"

typedef enum {
  PLY_STEP_OPEN,     /* its question or task, if it has one, is still to do */
  PLY_STEP_REVEALED, /* the board shows the answer, or the lesson's solution */
  PLY_STEP_SOLVED,   /* by the user, whose board stays */
} PlyStepState;

#define PLY_TYPE_COURSE (ply_course_get_type())
G_DECLARE_FINAL_TYPE(PlyCourse, ply_course, PLY, COURSE, GObject)

/* Only course.c writes to it. */
struct _PlyCourse {
  GObject parent;
  PlySession *session;
  GSettings *settings; /* borrowed; they keep the user's progress */
  PlyLesson *lesson;   /* NULL outside a lesson */
  GFile *file;
  char *id;
  guint index;
  PlyStepState state;
  guint visit;               /* changes each time that a step is set up */
  PlyPreparedStep *prepared; /* NULL if the step could not be set up */
  char *mistake;             /* in the lesson's file, or NULL */
  char *feedback;            /* why the task is not done yet, or NULL */

  GCancellable *work;        /* while a worker is out */
  struct StepLoad *incoming; /* read, and not yet entered */
  struct PlyFileWatcher *watcher;
  gboolean is_setting_up;
  gboolean has_own_board; /* the document is one that a lesson set up */
};

PlyCourse *ply_course_new(PlySession *session, GSettings *settings);

/* Reads a lesson at the step where the user left it. Nothing changes until it is entered. */
void ply_course_read(PlyCourse *self, GFile *file);

/* These three replace the document without asking, which is safe if it is a scratch board. */
void ply_course_enter(PlyCourse *self);
void ply_course_go(PlyCourse *self, guint index, PlyStepState state);
void ply_course_reveal(PlyCourse *self);
/* A lesson's own boards are scratch paper, unless the user has saved one as a file. */
gboolean ply_course_has_scratch_board(const PlyCourse *self);

/* Judges the position on screen. The step must have a task. */
void ply_course_check_task(PlyCourse *self);
/* The board stays. */
void ply_course_close(PlyCourse *self);

/* NULL outside a lesson. */
const PlyLessonStep *ply_course_step(const PlyCourse *self);
gboolean ply_course_is_at_last_step(const PlyCourse *self);
/* Whether a step follows, or another of our lessons. */
gboolean ply_course_has_next(const PlyCourse *self);
/* Whether the step has a question or a task that is still to do. */
gboolean ply_course_is_waiting(const PlyCourse *self);
/* The panels that a presentation keeps, in a lesson or out of one. */
PlyShownPanels ply_course_presented_panels(const PlyCourse *self);
