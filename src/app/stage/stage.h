/* The board and the tree: which of them show, and how they share the room. */
#pragma once

#include "app/board/board-view.h"

G_DECLARE_FINAL_TYPE(PlyStage, ply_stage, PLY, STAGE, PlyPanel)

PlyBoardView *ply_stage_get_board(PlyStage *self);
