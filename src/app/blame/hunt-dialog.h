/* Plays many games with the watched player, to turn its losses into a folder of tests or to
 * rank its mistakes. */
#pragma once

#include "app/kit/context.h"

/* win.hunt and win.mistakes */
void ply_hunt_add_actions(PlyContext *context);
