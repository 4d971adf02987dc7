/* The court as shapes, with the ball's path ahead and the paddle's reach. */
#pragma once

#include "games/pong/court.h"

void ply_pong_describe(const PlyState *state, int seat, PlyScene *scene);
PlyPoint ply_pong_locate(const PlyState *state, int seat, PlyMove move);

PlyShape ply_pong_paddle_shape(const PlyCourt *court, int seat, int y);
