/* Sets a window up as a lesson's step asks. */
#pragma once

#include "app/window.h"
#include "teach/lesson/cue.h"

/* It replaces the document without asking. */
void ply_stage_show(PlyWindow *window, const PlyStaging *staging, const char *title);

/* Puts the layers and the tree back as usual, and sends the second player away. */
void ply_stage_clear(PlyWindow *window);
