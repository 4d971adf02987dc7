/* The maze as shapes. */
#include "games/grid/shapes.h"
#include "games/maze/maze.h"

static const PlyLayer costs_layer = {
    "costs", N_("Costs"),
    N_("In the corner: what it costs to enter rough ground. Any other cell costs 1"),
    PLY_ROLE_FOCUS};

static void describe_rough(const PlyGrid *maze, int cell, PlyScene *scene) {
  int cost = ply_maze_cost(maze, cell);
  PlyShape shade = ply_grid_shape(maze, cell, PLY_SHAPE_CELL, costs_layer.role);
  shade.style = PLY_STYLE_ROUGH;
  shade.strength = (float)cost / 9;
  shade.text = _("Rough ground");
  ply_scene_add(scene, NULL, &shade);
  PlyShape number =
      ply_shape_label(PLY_SHAPE_NUMBER, costs_layer.role, PLY_STYLE_AIMED | PLY_STYLE_ROUGH, PLY_UP,
                      (PlyPoint){shade.x, shade.y}, (char[]){(char)('0' + cost), 0});
  ply_scene_add(scene, &costs_layer, &number);
}

static void describe_end(const PlyGrid *maze, int cell, PlyScene *scene) {
  gboolean is_goal = ply_maze_is_goal(maze, cell);
  PlyRole role = is_goal ? PLY_ROLE_SAFE : PLY_ROLE_DANGER;
  PlyShape tint = ply_grid_shape(maze, cell, PLY_SHAPE_CELL, role);
  tint.text = is_goal ? _("Goal") : _("Pit");
  ply_scene_add(scene, NULL, &tint);
  PlyPoint at = ply_grid_centre(maze, cell);
  PlyShape mark = {is_goal ? PLY_SHAPE_PRIZE : PLY_SHAPE_CROSS, role,
                   .style = is_goal ? PLY_STYLE_FLAG : 0, at.x, at.y};
  ply_scene_add(scene, NULL, &mark);
}

void ply_maze_describe(const PlyState *state, int seat, PlyScene *scene) {
  const PlyGrid *maze = ply_grid_of(state);
  ply_grid_describe_walls(maze, scene);
  for (int cell = 0; cell < ply_grid_n_cells(maze); cell++)
    if (maze->cells[cell] >= PLY_CELL_GOAL)
      describe_end(maze, cell, scene);
    else if (ply_maze_cost(maze, cell) > 1)
      describe_rough(maze, cell, scene);
  PlyPoint at = ply_grid_centre(maze, ply_maze_walker(maze));
  ply_scene_add(scene, NULL,
                &(PlyShape){PLY_SHAPE_HEAD, PLY_ROLE_SOLO, PLY_NO_MOVE, .x = at.x, at.y});
}
