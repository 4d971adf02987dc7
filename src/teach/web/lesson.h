/* A whole lesson as a web page: its text, its questions, and each step's game to step through. */
#pragma once

#include "teach/lesson/lesson.h"
#include "teach/web/page.h"

#define PLY_WEB_LESSON_STEPS 300

/* `most_steps` is for the decision that each step is about: see PlyWebReplay. */
gboolean ply_web_page_add_lesson(PlyWebPage *page, const PlyLesson *lesson, guint most_steps,
                                 PlyProgress progress, GCancellable *cancellable, GError **error);
