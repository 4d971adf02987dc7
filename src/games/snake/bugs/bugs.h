/* The mistakes that people make in `lookahead`. */
#pragma once

#include "model/bug.h"

extern const PlyBugList *const ply_snake_bug_lists[];
