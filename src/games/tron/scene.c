#include "games/grid/shapes.h"
#include "games/tron/tron.h"

#define TRAIL_WIDTH 0.48F

static void describe_player(const PlyGrid *grid, int seat, PlyScene *scene) {
  g_autoptr(GArray) points = ply_grid_body_points(grid, seat);
  PlyPoint head = ply_grid_centre(grid, grid->bodies[seat].head);
  const char number[] = {(char)('1' + seat), '\0'};
  ply_scene_add(scene, NULL,
                &(PlyShape){.kind = PLY_SHAPE_BODY,
                            .role = ply_role_player(seat),
                            .width = TRAIL_WIDTH,
                            .points = (const PlyPoint *)points->data,
                            .n_points = points->len});
  ply_scene_add(scene, NULL,
                &(PlyShape){.kind = PLY_SHAPE_HEAD,
                            .role = ply_role_player(seat),
                            .direction = grid->bodies[seat].heading,
                            .x = head.x,
                            .y = head.y,
                            .text = number});
  ply_grid_describe_crash(grid, seat, scene);
}

void ply_tron_describe(const PlyState *state, int seat, PlyScene *scene) {
  ply_grid_describe_walls(ply_grid_of(state), scene);
  for (int player = 0; player < state->n_players; player++)
    describe_player(ply_grid_of(state), player, scene);
}
