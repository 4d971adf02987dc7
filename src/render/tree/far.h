/* The tree from afar. Each level is cut into bands two pixels high, and a search finds one node to
 * stand for each band, so the work follows the picture's height whatever the tree's size. Only
 * rectangles on whole pixels are drawn, which cairo fills many times faster than curves. */
#pragma once

#include "render/tree/camera.h"

/* Amber, like a highlighter. */
#define PLY_HIGHLIGHT_ROLE PLY_ROLE_PLAYER

void ply_diagram_draw_far(const PlyPen *pen, const PlyDiagram *diagram,
                          const PlyTransform *transform);
