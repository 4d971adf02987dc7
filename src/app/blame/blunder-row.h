/* One blunder of the list, with its moves, its cost and how sure that is. A click goes there. */
#pragma once

#include "app/kit/widgets.h"
#include "lab/blame/blunder.h"

#define PLY_TYPE_BLUNDER_ROW (ply_blunder_row_get_type())
G_DECLARE_FINAL_TYPE(PlyBlunderRow, ply_blunder_row, PLY, BLUNDER_ROW, GtkButton)

void ply_blunder_row_show(PlyBlunderRow *self, const PlyBlunder *blunder);
