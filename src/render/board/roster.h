/* The players' names and gauges, under or beside a board that has any. */
#pragma once

#include "render/board/canvas.h"

void ply_roster_draw(PlyCanvas *canvas);
