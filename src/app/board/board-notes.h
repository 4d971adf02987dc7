/* The words that float over a board: what is on a cell, and which layers are too small to read. */
#pragma once

#include "app/board/board-view.h"

void ply_board_notes_init(PlyBoardView *view);
/* Brings them up to date before the next frame. It may be called while drawing. */
void ply_board_notes_refresh(PlyBoardView *view);
