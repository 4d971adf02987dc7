/* Editing a maze. */
#include "games/grid/edit.h"
#include "games/maze/maze.h"

#define USUAL_ROUGH_COST 5

enum { TOOL_WALL, TOOL_ROUGH, TOOL_WALKER, TOOL_GOAL, TOOL_PIT, TOOL_ERASE };

static const PlyTool tools[] = {
    [TOOL_WALL] = {"wall", N_("Wall"), N_("Click or drag to build walls"), PLY_ROLE_WALL},
    [TOOL_ROUGH] = {"rough", N_("Rough"),
                    N_("Click a cell to raise its cost, or drag to spread rough ground"),
                    PLY_ROLE_FOCUS},
    [TOOL_WALKER] = {"walker", N_("Walker"), N_("Click a cell to move the walker there"),
                     PLY_ROLE_SOLO},
    [TOOL_GOAL] = {"goal", N_("Goal"), N_("Click to add a goal; there may be several"),
                   PLY_ROLE_SAFE},
    [TOOL_PIT] = {"pit", N_("Pit"), N_("Click or drag to dig pits"), PLY_ROLE_DANGER},
    [TOOL_ERASE] = {"erase", N_("Erase"), N_("Click or drag to leave plain ground"),
                    PLY_ROLE_NEUTRAL},
    {0},
};

static PlyCell ground_to_paint(const PlyGrid *maze, const PlyStroke *stroke) {
  static const PlyCell grounds[G_N_ELEMENTS(tools)] = {
      [TOOL_WALL] = PLY_CELL_WALL, [TOOL_GOAL] = PLY_CELL_GOAL, [TOOL_PIT] = PLY_CELL_PIT};
  int cost = ply_maze_cost(maze, ply_stroke_cell(maze, stroke, 0));
  if (stroke->tool != TOOL_ROUGH)
    return grounds[stroke->tool];
  if (stroke->n_points == 1)
    return (PlyCell)((cost + 1) % 10); /* after 9 it is plain again */
  return (PlyCell)(cost > 1 ? cost : USUAL_ROUGH_COST);
}

/* Takes `edited`. The walk begins afresh. */
static PlyState *make_playable(PlyGrid *edited, int walker, GError **error) {
  g_autoptr(PlyGrid) maze = edited;
  if (walker == PLY_NO_CELL)
    return ply_fail_null(error, _("The walker is outside that size; move it first."));
  if (!ply_maze_is_open(maze, walker) || ply_maze_is_goal(maze, walker))
    return ply_fail_null(error, _("The walker cannot start on a wall, a goal or a pit."));
  maze->state.tick = 0;
  maze->state.players[0] = (PlyStatus){.last_move = PLY_NO_MOVE};
  ply_maze_place_walker(maze, walker);
  return (PlyState *)g_steal_pointer(&maze);
}

static PlyState *apply(const PlyState *state, const PlyStroke *stroke, GError **error) {
  PlyGrid *maze = (PlyGrid *)ply_state_copy(state);
  if (stroke->tool == TOOL_WALKER)
    return make_playable(maze, ply_stroke_cell(maze, stroke, stroke->n_points - 1), error);
  PlyCell ground = ground_to_paint(maze, stroke);
  for (guint i = 0; i < stroke->n_points; i++)
    maze->cells[ply_stroke_cell(maze, stroke, i)] = ground;
  return make_playable(maze, ply_maze_walker(maze), error);
}

static PlyState *reshape(const PlyState *state, const PlySetup *setup, GError **error) {
  PlyGrid *maze = ply_grid_reshape(ply_grid_of(state), setup, error);
  return maze != NULL ? make_playable(maze, ply_maze_walker(maze), error) : NULL;
}

const PlyEditor ply_maze_editor = {tools, apply, reshape};
