#include "games/grid/edit.h"
#include "games/tron/tron.h"

enum { TOOL_WALL, TOOL_TRAIL, TOOL_ERASE };
static const PlyTool tools[] = {
    {"wall", N_("Wall"), N_("Click or drag to paint walls"), PLY_ROLE_WALL},
    {"trail", N_("Trail"),
     N_("Drag from the tail to the head, or from the head to lengthen it; a click moves the head"),
     PLY_ROLE_PLAYER, TRUE},
    {"erase", N_("Erase"), N_("Click or drag to clear walls and trails"), PLY_ROLE_NEUTRAL},
    {NULL},
};

/* An edited board is a new start, so everyone on it is alive. */
static PlyState *restart(PlyGrid *grid) {
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
    grid->state.players[seat] = (PlyStatus){.last_move = PLY_NO_MOVE};
  ply_tron_set_goal(grid, ply_tron_count_room(grid, 0));
  return &grid->state;
}

static PlyState *apply(const PlyState *state, const PlyStroke *stroke, GError **error) {
  static const PlyGridEdit edits[] = {
      [TOOL_WALL] = ply_grid_paint_walls,
      [TOOL_TRAIL] = ply_grid_draw_body,
      [TOOL_ERASE] = ply_grid_erase,
  };
  g_autoptr(PlyGrid) grid = (PlyGrid *)ply_state_copy(state);
  return edits[stroke->tool](grid, stroke, error) ? restart(g_steal_pointer(&grid)) : NULL;
}

static PlyState *reshape(const PlyState *state, const PlySetup *setup, GError **error) {
  PlyGrid *grid = ply_grid_reshape(ply_grid_of(state), setup, error);
  return grid != NULL ? restart(grid) : NULL;
}

const PlyEditor ply_tron_editor = {tools, apply, reshape};
