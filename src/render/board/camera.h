/* The part of a board that is in view. It is in board units, so it suits a picture of any size. */
#pragma once

#include "render/board/viewport.h"

/* All zeros shows the whole board. */
typedef struct {
  double width, height; /* at least this much is in view */
  PlyPoint centre;      /* as near the middle as the board's edges allow */
  gboolean follows;     /* whoever holds the camera keeps `centre` on the watched head */
} PlyBoardCamera;

/* The same as ply_viewport_fit(), unless the camera makes the board larger than that does. */
PlyViewport ply_board_camera_view(const PlyBoardCamera *camera, const PlyScene *scene,
                                  const PlyLook *look, double width, double height);

/* The size of picture that suits what the camera shows. */
void ply_board_camera_natural_size(const PlyBoardCamera *camera, const PlyScene *scene,
                                   const PlyLook *look, double *width, double *height);

/* Each of these gives a camera for the picture that `viewport` is of. A `unit`, in pixels, is kept
 * within limits, and one at which the whole board fits gives the camera that is all zeros. */

PlyBoardCamera ply_board_camera_at(const PlyViewport *viewport, const PlyScene *scene, double unit,
                                   PlyPoint centre);
/* What is under the pixel x,y stays there. */
PlyBoardCamera ply_board_camera_zoom(const PlyViewport *viewport, const PlyScene *scene,
                                     double unit, double x, double y);

/* Moves a zoomed board by so many pixels. The camera then follows nothing. */
void ply_board_camera_pan(PlyBoardCamera *camera, const PlyViewport *viewport, double dx,
                          double dy);
/* Moves the camera just enough to show `point` clear of the edges. FALSE if it need not move. */
gboolean ply_board_camera_reveal(PlyBoardCamera *camera, const PlyViewport *viewport,
                                 const PlyScene *scene, PlyPoint point);

/* The pixels to a board unit that a camera has in that picture, before they are rounded. For the
 * whole board, it is the unit past which zooming starts. */
double ply_board_camera_unit(const PlyBoardCamera *camera, const PlyViewport *viewport,
                             const PlyScene *scene);
