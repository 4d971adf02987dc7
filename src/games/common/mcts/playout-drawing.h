/* A playout on the board. Its functions need a trace. */
#pragma once

#include "games/common/mcts/playout.h"

extern const PlyLayer ply_playout_layer;

typedef struct PlyPlayoutDrawing PlyPlayoutDrawing;

/* Makes `playout` report its ticks to the drawing. */
PlyPlayoutDrawing *ply_playout_drawing_new(PlyPlayout *playout);
void ply_playout_drawing_free(PlyPlayoutDrawing *drawing);

/* Draws the playout that has just reached `end`, until it is erased. */
void ply_playout_drawing_show(PlyPlayoutDrawing *drawing, const PlyState *end, PlyTrace *trace);
void ply_playout_drawing_erase(PlyPlayoutDrawing *drawing, PlyTrace *trace);
