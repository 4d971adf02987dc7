/* Plays many games with the watched player, and turns its losses into a folder of tests. */
#pragma once

#include "app/kit/dialog.h"

#define PLY_TYPE_HUNT_DIALOG (ply_hunt_dialog_get_type())
G_DECLARE_FINAL_TYPE(PlyHuntDialog, ply_hunt_dialog, PLY, HUNT_DIALOG, PlyDialog)

/* win.hunt */
void ply_hunt_add_actions(PlyContext *context);
