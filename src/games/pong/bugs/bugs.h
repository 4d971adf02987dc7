/* The mistakes that people make in `dead-zone`. */
#pragma once

#include "model/bug.h"

extern const PlyBugList *const ply_pong_bug_lists[];
