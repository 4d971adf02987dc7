/* Snake's board as shapes. */
#include "games/grid/shapes.h"
#include "games/snake/snake.h"

static const PlyLayer order_layer = {
    "body-order", N_("Body order"),
    N_("The tail is 1, so each number is also the ticks until that cell is free"), PLY_ROLE_SOLO,
    .hidden = TRUE};

static void describe_order(const PlyGrid *grid, PlyScene *scene) {
  const PlyBody *body = ply_snake_body(grid);
  ply_scene_declare(scene, &order_layer);
  int piece = body->tail;
  for (int order = 1; order < body->length; order++, piece = ply_grid_follow(grid, piece)) {
    char text[12];
    g_snprintf(text, sizeof text, "%d", order);
    PlyShape number = ply_grid_shape(grid, piece, PLY_SHAPE_NUMBER, PLY_ROLE_INK);
    number.text = text;
    ply_scene_add(scene, &order_layer, &number);
  }
}

void ply_snake_describe(const PlyState *state, int seat, PlyScene *scene) {
  const PlyGrid *grid = ply_grid_of(state);
  ply_grid_describe_walls(grid, scene);
  PlyShape body = {PLY_SHAPE_BODY, PLY_ROLE_SOLO, .style = PLY_STYLE_TAPERED, .width = 0.6F};
  ply_grid_describe_body(grid, 0, body, NULL, scene);
  if (grid->apple != PLY_NO_CELL) {
    PlyPoint apple = ply_grid_centre(grid, grid->apple);
    ply_scene_add(
        scene, NULL,
        &(PlyShape){.kind = PLY_SHAPE_PRIZE, .role = PLY_ROLE_PRIZE, .x = apple.x, .y = apple.y});
  }
  ply_grid_describe_crash(grid, 0, scene);
  describe_order(grid, scene);
}
