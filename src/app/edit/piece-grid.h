/* A row for each player's piece, with what cannot be drawn on the board: see PlyPiece. */
#pragma once

#include "app/kit/widgets.h"
#include "model/editor.h"

#define PLY_TYPE_PIECE_GRID (ply_piece_grid_get_type())
G_DECLARE_FINAL_TYPE(PlyPieceGrid, ply_piece_grid, PLY, PIECE_GRID, GtkGrid)

/* For a game whose editor has `traits`. */
PlyPieceGrid *ply_piece_grid_new(const PlyState *state);

/* Gives the pieces what the rows say. */
void ply_piece_grid_apply(PlyPieceGrid *self, PlyState *state);
