/* The sidebar's page of lessons, each with the user's progress. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_LESSON_LIST (ply_lesson_list_get_type())
G_DECLARE_FINAL_TYPE(PlyLessonList, ply_lesson_list, PLY, LESSON_LIST, PlyPanel)
