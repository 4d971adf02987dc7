/* Asks for a game, its players, size, seed and rules, and opens its standard start. */
#pragma once

#include "app/kit/dialog.h"

#define PLY_TYPE_NEW_GAME_DIALOG (ply_new_game_dialog_get_type())
G_DECLARE_FINAL_TYPE(PlyNewGameDialog, ply_new_game_dialog, PLY, NEW_GAME_DIALOG, PlyDialog)

void ply_new_game_dialog_present(PlyContext *context);
