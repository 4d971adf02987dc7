/* The step of the lesson in progress: its text, its question or task, and its answer. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_LESSON_PANE (ply_lesson_pane_get_type())
G_DECLARE_FINAL_TYPE(PlyLessonPane, ply_lesson_pane, PLY, LESSON_PANE, PlyPanel)
