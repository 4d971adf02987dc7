#include "games/grid/shapes.h"
#include "games/tron/tron.h"

#define TRAIL_WIDTH 0.48F

void ply_tron_describe(const PlyState *state, int seat, PlyScene *scene) {
  const PlyGrid *grid = ply_grid_of(state);
  ply_grid_describe_walls(grid, scene);
  for (int player = 0; player < state->n_players; player++) {
    const char number[] = {(char)('1' + player), '\0'};
    PlyShape trail = {PLY_SHAPE_BODY, ply_role_player(player), .width = TRAIL_WIDTH};
    ply_grid_describe_body(grid, player, trail, number, scene);
    ply_grid_describe_crash(grid, player, scene);
  }
}
