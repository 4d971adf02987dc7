/* Draws lines of play on the board of a decision. They take the place of the agent's drawings. */
#pragma once

#include "model/explanation.h"

/* A move, and the last node of its best line or PLY_NO_NODE. */
typedef struct {
  PlyMove move;
  guint32 end;
} PlyMoveLine;

/* Side by side. The chosen move is PLY_NO_MOVE while the agent has yet to choose. */
void ply_lines_draw_rivals(PlyScene *scene, const PlyExplanation *explanation, PlyMoveLine chosen,
                           PlyMoveLine rival);
