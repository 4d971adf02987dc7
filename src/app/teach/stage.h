/* Sets a window up as a lesson's step asks. */
#pragma once

#include "app/kit/context.h"
#include "teach/lesson/cue.h"

/* It replaces the document without asking. */
void ply_stage_show(PlyContext *context, const PlyStaging *staging, const char *title);

/* Puts the layers and the tree back as usual, and sends the second player away. */
void ply_stage_clear(PlyContext *context);
