/* Plays many games with the watched player, and turns its losses into a folder of tests. */
#pragma once

#include "app/kit/context.h"

/* win.hunt */
void ply_hunt_add_actions(PlyContext *context);
