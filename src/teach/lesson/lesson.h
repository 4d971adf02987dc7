/* A lesson: Markdown whose steps set up a board, ask, and explain. docs/writing-lessons.md gives
 * the format. Once read it never changes, so threads share it. */
#pragma once

#include "teach/lesson/cue.h"
#include "teach/lesson/question.h"
#include "teach/lesson/text/choices.h"

#define PLY_LESSON_VERSION 2
#define PLY_LESSON_MAX_KIB 1024
#define PLY_LESSON_MAX_STEPS 100
#define PLY_LESSON_MAX_CUES 200 /* in a step */

/* What stands before a step's question or task, or after it. */
typedef struct {
  GArray *blocks;    /* PlyTextBlock */
  GArray *show;      /* PlyCue */
  GPtrArray *checks; /* of GArrays of PlyCue, each starting from what `show` has set up */
} PlyStepHalf;

typedef struct {
  char *title;
  char *heading; /* the title, as markup */
  int line;
  PlyScenario *scenario; /* its own, or a copy of the last one given; NULL before the first */
  gboolean has_own_scenario;
  gboolean is_slide; /* it shows no board, even if it has one for its claims */
  PlyStepHalf before, after;

  PlyQuestion question;
  const GArray *choices;     /* PlyTextChoice: those of the last block of `before`, or NULL */
  int prompt_line;           /* of the question or task; 0 with neither */
  GArray *goals;             /* PlyCue; NULL unless it is a task */
  GArray *solution;          /* PlyCue */
  PlyScenario *solved_board; /* in place of `solution` */

  GArray *flaws;   /* PlyTextFlaw */
  GString *prose;  /* its words, with no markup */
  GString *script; /* the lines of its blocks, with no comment: the same in any language */
} PlyLessonStep;

typedef struct {
  char *source;
  char *title;
  int version;      /* of the format */
  GArray *summary;  /* PlyTextBlock: what stands before the first step */
  GPtrArray *steps; /* PlyLessonStep; one at least */
  char *notice;     /* for the user, on how its file was read; may be NULL */
} PlyLesson;

/* Whether a file of this name is to be read as a lesson. */
gboolean ply_lesson_is_named(const char *name);

/* In the encodings that scenarios have. A mistake reads "SOURCE:LINE: …". Only a lesson that is
 * loaded from a file can have pictures. */
PlyLesson *ply_lesson_read(const void *bytes, gsize length, const char *source, GError **error);
PlyLesson *ply_lesson_load(GFile *file, const char *source, GCancellable *cancellable,
                           GError **error);
PlyLesson *ply_lesson_ref(PlyLesson *lesson);
void ply_lesson_unref(PlyLesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyLesson, ply_lesson_unref)

static inline const PlyLessonStep *ply_lesson_step(const PlyLesson *lesson, guint index) {
  return g_ptr_array_index(lesson->steps, index);
}

/* A step, played out: how it opens, and how it stands once answered or solved. */
typedef struct {
  PlyStaging *opening, *ending;
  PlyCorrectAnswer answer; /* of its question */
} PlyPreparedStep;

/* All that follows may search for long. */
PlyPreparedStep *ply_lesson_prepare_step(const PlyLesson *lesson, guint index,
                                         GCancellable *cancellable, GError **error);
void ply_prepared_step_free(PlyPreparedStep *prepared);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyPreparedStep, ply_prepared_step_free)

/* The PlyMisses of a step's task on the user's own position: none if it is done. */
GArray *ply_lesson_judge_task(const PlyLesson *lesson, guint index, const PlyMatch *match, int seat,
                              GCancellable *cancellable, GError **error);

/* The PlyMisses of all that a step claims, which includes that its task is not done at first and
 * is done by its solution. */
GArray *ply_lesson_check_step(const PlyLesson *lesson, guint index, GCancellable *cancellable,
                              GError **error);

/* The doubles that a step's text states, in rising order; or only those that stand in none of its
 * blocks, and so are checked by nothing. */
GArray *ply_lesson_step_numbers(const PlyLessonStep *step, gboolean only_unchecked);
