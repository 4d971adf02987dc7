/* Draws a scene, for the window, a figure or print alike. Nothing here paints the background. */
#pragma once

#include "render/board/camera.h"

/* Returns the layers that are too small to read, in whole or in part. */
PlyLayerSet ply_board_draw(cairo_t *cr, const PlyScene *scene, const PlyLook *look,
                           const PlyViewport *viewport, const PlyLayerToggles *toggles);

/* What ply_board_draw() would return. */
PlyLayerSet ply_board_find_illegible(const PlyScene *scene, const PlyLook *look,
                                     const PlyViewport *viewport, const PlyLayerToggles *toggles);

/* The pixels to a cell at which the numbers of every layer are easy to read. */
double ply_board_legible_unit(const PlyScene *scene, const PlyLook *look);

/* A small sample of a layer for its legend, in a square of side `size` at the origin. */
void ply_board_draw_swatch(cairo_t *cr, const PlyScene *scene, const PlyLayer *layer,
                           const PlyLook *look, double size);

/* The shown PLY_SHAPE_HANDLE whose line or grip is at this pixel, or NULL. */
const PlyShape *ply_board_handle_at(const PlyScene *scene, const PlyLook *look,
                                    const PlyViewport *viewport, const PlyLayerToggles *toggles,
                                    double x, double y);

/* The value, from 0 to 1, that a handle takes when it is dragged to pixel column `x`. */
double ply_board_handle_value(const PlyShape *handle, const PlyViewport *viewport, double x);
