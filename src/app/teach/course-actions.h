/* The actions that move through a lesson, and the two buttons of a clicker. */
#pragma once

#include "app/kit/context.h"

void ply_course_add_actions(PlyContext *context);
