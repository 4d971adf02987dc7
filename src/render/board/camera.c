#include "render/board/camera.h"

#include "render/board/map.h"

#define LEAST_CELLS_IN_VIEW 3
#define MOST_COURT_ZOOM 12

static double unit_for(const PlyBoardCamera *camera, const PlyScene *scene, PlyBox window) {
  if (camera->width <= 0 || camera->height <= 0)
    return 0;
  return MIN(window.width / MIN(camera->width, scene->width),
             window.height / MIN(camera->height, scene->height));
}

static double unit_for_whole(const PlyScene *scene, PlyBox window) {
  return MIN(window.width / scene->width, window.height / scene->height);
}

double ply_board_camera_unit(const PlyBoardCamera *camera, const PlyViewport *viewport,
                             const PlyScene *scene) {
  return viewport->is_zoomed ? unit_for(camera, scene, viewport->window)
                             : unit_for_whole(scene, viewport->window);
}

/* Where a board of this length starts. Its far end may come `slack` short of the window's. */
static double place_along(double start, double room, double length, double centre, double slack) {
  if (length + slack <= room)
    return round(start + (room - slack - length) / 2);
  return round(CLAMP(start + room / 2 - centre, start + room - slack - length, start));
}

PlyViewport ply_board_camera_view(const PlyBoardCamera *camera, const PlyScene *scene,
                                  const PlyLook *look, double width, double height) {
  PlyViewport viewport = ply_viewport_fit(scene, look, width, height);
  PlyBox window = viewport.window;
  double unit = unit_for(camera, scene, window);
  if (unit <= 1.001 * unit_for_whole(scene, window))
    return viewport;
  viewport.is_zoomed = TRUE;
  viewport.unit = unit = ply_whole_unit(scene, unit);
  /* The board can be drawn out from under its map. */
  double slack = width - ply_map_box(scene, &viewport).x + 4;
  viewport.x =
      place_along(window.x, window.width, scene->width * unit, camera->centre.x * unit, slack);
  viewport.y =
      place_along(window.y, window.height, scene->height * unit, camera->centre.y * unit, 0);
  return viewport;
}

void ply_board_camera_natural_size(const PlyBoardCamera *camera, const PlyScene *scene,
                                   const PlyLook *look, double *width, double *height) {
  if (camera->width <= 0 || camera->height <= 0 ||
      (camera->width >= scene->width && camera->height >= scene->height)) {
    ply_board_natural_size(scene, look, width, height);
    return;
  }
  PlyScene part = {(float)MIN(camera->width, scene->width),
                   (float)MIN(camera->height, scene->height), scene->is_grid};
  ply_board_natural_size(&part, look, width, height);
  /* Numbers that can be read in a window must not vanish from its figure. */
  double longest = MAX(part.width, part.height);
  double stretch = scene->is_grid ? CLAMP(MAX(30 * longest, 600) / MAX(*width, *height), 1, 3) : 1;
  *width = ceil(*width * stretch);
  *height = ceil(*height * stretch);
}

static double limit_unit(const PlyViewport *viewport, const PlyScene *scene, double unit) {
  double least = scene->is_grid ? LEAST_CELLS_IN_VIEW
                                : MAX(scene->width, scene->height) / (double)MOST_COURT_ZOOM;
  return MIN(unit, MIN(viewport->window.width, viewport->window.height) / least);
}

PlyBoardCamera ply_board_camera_at(const PlyViewport *viewport, const PlyScene *scene, double unit,
                                   PlyPoint centre) {
  unit = limit_unit(viewport, scene, unit);
  PlyBoardCamera camera = {viewport->window.width / unit,
                           viewport->window.height / unit,
                           {CLAMP(centre.x, 0, scene->width), CLAMP(centre.y, 0, scene->height)}};
  return unit > 1.001 * unit_for_whole(scene, viewport->window) ? camera : (PlyBoardCamera){0};
}

static PlyPoint middle_of(const PlyViewport *viewport, double dx, double dy) {
  PlyBox window = viewport->window;
  return ply_viewport_to_board(viewport, window.x + window.width / 2 + dx,
                               window.y + window.height / 2 + dy);
}

PlyBoardCamera ply_board_camera_zoom(const PlyViewport *viewport, const PlyScene *scene,
                                     double unit, double x, double y) {
  PlyPoint fixed = ply_viewport_to_board(viewport, x, y), middle = middle_of(viewport, 0, 0);
  float share = (float)(viewport->unit / ply_whole_unit(scene, limit_unit(viewport, scene, unit)));
  return ply_board_camera_at(
      viewport, scene, unit,
      (PlyPoint){fixed.x + (middle.x - fixed.x) * share, fixed.y + (middle.y - fixed.y) * share});
}

void ply_board_camera_pan(PlyBoardCamera *camera, const PlyViewport *viewport, double dx,
                          double dy) {
  if (!viewport->is_zoomed)
    return;
  camera->centre = middle_of(viewport, -dx, -dy);
  camera->follows = FALSE;
}

gboolean ply_board_camera_reveal(PlyBoardCamera *camera, const PlyViewport *viewport,
                                 const PlyScene *scene, PlyPoint point) {
  if (!viewport->is_zoomed)
    return FALSE;
  PlyBox clear = viewport->window, map = ply_map_box(scene, viewport);
  PlyPoint at = ply_viewport_to_pixels(viewport, point);
  double margin = MAX(viewport->unit / 2, 2);
  if (at.y + margin > map.y)
    clear.width = map.x - clear.x;
  clear = ply_box_grow(clear, -margin);
  double dx = at.x - CLAMP(at.x, clear.x, clear.x + clear.width);
  double dy = at.y - CLAMP(at.y, clear.y, clear.y + clear.height);
  if (fabs(dx) < 0.5 && fabs(dy) < 0.5)
    return FALSE;
  ply_board_camera_pan(camera, viewport, -dx, -dy);
  return TRUE;
}
