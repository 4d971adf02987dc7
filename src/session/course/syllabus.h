/* The lessons that come with the program, and how far the user has got in any lesson. */
#pragma once

#include "base/base.h"

#define PLY_PROGRESS_KEY "lesson-progress"

typedef struct {
  const char *title;      /* marked with NC_("unit", …) */
  const char *lessons[6]; /* such as "02-flood-fill.md", in any language; they end with NULL */
} PlyCourseUnit;

/* In order, and ending with one that has no title. */
const PlyCourseUnit *ply_syllabus_units(void);
/* In the user's language. */
GFile *ply_syllabus_file(const char *name);
/* NULL after the last, and for a lesson that is not ours. */
char *ply_syllabus_next(const char *id);

/* What progress is kept under: the name of one of ours, or else the URI. */
char *ply_lesson_id_of(GFile *file);

typedef struct {
  guint step; /* the one last shown */
  gboolean is_done;
} PlyLessonProgress;

PlyLessonProgress ply_lesson_progress_get(GSettings *settings, const char *id);
void ply_lesson_progress_set(GSettings *settings, const char *id, PlyLessonProgress progress);
