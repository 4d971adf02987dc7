/* The dialog that makes an autograder for Gradescope. */
#pragma once

#include "app/kit/context.h"

void ply_autograder_add_actions(PlyContext *context);
