/* The shell command that plays the same games as a plan. */
#pragma once

#include "lab/arena/plan.h"

/* For a plan that has a `start`, and has read its boards. */
char *ply_arena_plan_command(const PlyArenaPlan *plan);
