/* Snake in a bot's request. */
#include "games/grid/request.h"
#include "games/snake/snake.h"

static void write_request(const PlyState *state, GString *json) {
  const PlyGrid *grid = ply_grid_of(state);
  ply_grid_write_request(state, json);
  if (grid->apple == PLY_NO_CELL)
    ply_wire_write_word(json, ",\"apple\":", NULL);
  else
    ply_wire_write_pair(json, ",\"apple\":", ply_grid_x(grid, grid->apple),
                        ply_grid_y(grid, grid->apple));
  ply_wire_write_int(json, ",\"hunger\":", grid->counter);
}

static gboolean read_request(json_object *request, GString *scenario, GError **error) {
  ply_wire_copy_count(request, "hunger", scenario);
  return ply_grid_read_request(request, scenario, error);
}

const PlyWire ply_snake_wire = {
    .write = write_request,
    .write_player = ply_grid_write_request_player,
    .read = read_request,
};
