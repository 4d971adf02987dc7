#include "games/grid/shapes.h"

void ply_grid_describe_walls(const PlyGrid *grid, PlyScene *scene) {
  for (int y = 0; y < grid->state.height; y++) {
    for (int x = 0; x < grid->state.width; x++) {
      if (grid->cells[ply_grid_index(grid, x, y)] != PLY_CELL_WALL)
        continue;
      PlyShape wall = {PLY_SHAPE_CELL, PLY_ROLE_WALL, .style = PLY_STYLE_SOLID, (float)x, (float)y};
      ply_scene_add(scene, NULL, &wall);
    }
  }
}

void ply_grid_describe_body(const PlyGrid *grid, int seat, PlyShape line, const char *text,
                            PlyScene *scene) {
  const PlyBody *body = &grid->bodies[seat];
  g_autofree PlyPoint *points = g_new(PlyPoint, body->length);
  for (int i = 0, piece = body->tail; i < body->length; i++, piece = ply_grid_follow(grid, piece))
    points[i] = ply_grid_centre(grid, piece);
  line.points = points;
  line.n_points = body->length;
  ply_scene_add(scene, NULL, &line);
  PlyPoint centre = ply_grid_centre(grid, body->head);
  PlyShape head = {PLY_SHAPE_HEAD, line.role, body->heading, .x = centre.x, centre.y, .text = text};
  ply_scene_add(scene, NULL, &head);
}

void ply_grid_describe_crash(const PlyGrid *grid, int seat, PlyScene *scene) {
  const PlyStatus *status = &grid->state.players[seat];
  if (status->outcome != PLY_LOST && status->outcome != PLY_DRAWN)
    return;
  /* On the edge of the cell that it could not enter, so that two crashes stay apart. */
  const float reach = 0.6F;
  PlyPoint head = ply_grid_centre(grid, grid->bodies[seat].head);
  PlyShape cross = {
      .kind = PLY_SHAPE_CROSS,
      .role = PLY_ROLE_DANGER,
      .x = head.x + reach * (float)ply_move_dx(status->last_move),
      .y = head.y + reach * (float)ply_move_dy(status->last_move),
  };
  ply_scene_add(scene, NULL, &cross);
}
