/* The players' names and gauges, under or beside a board that has any. */
#pragma once

#include "render/board/canvas.h"

void ply_roster_draw(PlyCanvas *canvas);

/* What is left of `box` on the board's side of the roster. */
PlyBox ply_roster_leave_out(const PlyCanvas *canvas, PlyBox box);
