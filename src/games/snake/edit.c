/* Editing a Snake board. */
#include "games/grid/edit.h"
#include "games/snake/snake.h"

enum { TOOL_SNAKE, TOOL_APPLE, TOOL_WALL, TOOL_ERASE };

static const PlyTool tools[] = {
    [TOOL_SNAKE] = {"snake", N_("Body"),
                    N_("Drag from tail to head, or from the head to lengthen the snake"),
                    PLY_ROLE_SOLO},
    [TOOL_APPLE] = {"apple", N_("Apple"), N_("Click a free cell to move the apple there"),
                    PLY_ROLE_PRIZE},
    [TOOL_WALL] = {"wall", N_("Wall"), N_("Click or drag to build walls"), PLY_ROLE_WALL},
    [TOOL_ERASE] = {"erase", N_("Erase"), N_("Clears walls, and the snake from there to its tail"),
                    PLY_ROLE_NEUTRAL},
    {0},
};

static gboolean move_apple(PlyGrid *grid, const PlyStroke *stroke, GError **error) {
  int cell = ply_stroke_cell(grid, stroke, stroke->n_points - 1);
  if (!ply_grid_is_free(grid, cell))
    return ply_fail(error, _("The apple needs a free cell."));
  grid->apple = cell;
  return TRUE;
}

static const PlyGridEdit edits[] = {
    [TOOL_SNAKE] = ply_grid_draw_body,
    [TOOL_APPLE] = move_apple,
    [TOOL_WALL] = ply_grid_paint_walls,
    [TOOL_ERASE] = ply_grid_erase,
};

/* Takes `edited`. An apple that the edit covered moves, and always to the same cell, so that it
 * does not flicker while a stroke is drawn. */
static PlyState *make_playable(PlyGrid *edited, GError **error) {
  g_autoptr(PlyGrid) grid = edited;
  if (ply_grid_count_free(grid) == 0)
    return ply_fail_null(error, _("Leave one cell free for the apple."));
  grid->state.players[0] =
      (PlyStatus){.last_move = PLY_NO_MOVE, .score = grid->state.players[0].score};
  grid->counter = 0;
  ply_snake_settle(grid, &(PlyRng){0});
  return (PlyState *)g_steal_pointer(&grid);
}

static PlyState *apply(const PlyState *state, const PlyStroke *stroke, GError **error) {
  g_autoptr(PlyGrid) grid = (PlyGrid *)ply_state_copy(state);
  PlyStroke own = *stroke;
  own.seat = 0;
  return edits[own.tool](grid, &own, error) ? make_playable(g_steal_pointer(&grid), error) : NULL;
}

static PlyState *reshape(const PlyState *state, const PlySetup *setup, GError **error) {
  PlyGrid *grid = ply_grid_reshape(ply_grid_of(state), setup, error);
  return grid ? make_playable(grid, error) : NULL;
}

const PlyEditor ply_snake_editor = {tools, apply, reshape};
