#include "games/maze/agents/mdp/value-map.h"

#include "base/text.h"
#include "games/grid/shapes.h"

#include <math.h>

#define MAX_DETAILED_UPDATES 20000
/* The window traces every tick that it shows, so watching must stay cheap. */
#define MAX_WATCHED_UPDATES 2000000

static const PlyLayer policy_layer = {"policy", N_("Policy"),
                                      N_("The best move from each cell, by the values on show"),
                                      PLY_ROLE_INK};

double ply_value_rounded(double value) {
  return round(value * 1000) / 1000 + 0.0;
}

static guint draw(PlyValueMap *map, const PlyLayer *layer, int cell, PlyShape shape) {
  shape.role = PLY_ROLE_INK;
  shape.x = (float)ply_grid_x(map->solution->mdp->maze, cell);
  shape.y = (float)ply_grid_y(map->solution->mdp->maze, cell);
  map->n_shapes++;
  return ply_trace_draw(map->trace, layer, &shape);
}

PlyValueMap ply_value_map_new(const PlySolution *solution, const PlyRequest *request,
                              const PlyLayer *layer, int line) {
  const PlyMdp *mdp = solution->mdp;
  PlyValueMap map = {request->trace, solution, layer, ply_maze_walker(ply_grid_of(request->state)),
                     g_new0(PlyDrawnCell, ply_grid_n_cells(mdp->maze))};
  /* If not all of them fit, the rest must not flash by in an animation. */
  map.n_detailed = solution->updates <= MAX_DETAILED_UPDATES
                       ? G_MAXUINT64
                       : MIN(solution->curve->len, MAX_DETAILED_UPDATES);
  ply_trace_declare(map.trace, layer);
  ply_trace_declare(map.trace, &policy_layer);
  ply_trace_step_about(map.trace, line, PLY_NO_MOVE, 0);
  for (guint i = 0; i < mdp->exits->len; i++) {
    int cell = ply_mdp_exit(mdp, i);
    draw(&map, layer, cell,
         (PlyShape){PLY_SHAPE_VALUE, .direction = PLY_STAY, .style = PLY_STYLE_STRONG,
                    .strength = (float)ply_mdp_prize(mdp, cell)});
  }
  return map;
}

void ply_value_map_clear(PlyValueMap *map) {
  g_free(map->cells);
}

void ply_value_map_set(PlyValueMap *map, int cell, PlyMove side, double value) {
  PlyDrawnCell *drawn = &map->cells[cell];
  float shown = (float)ply_value_rounded(value);
  if (ply_moves_have(drawn->has_value, side)) {
    if (drawn->values[side] == shown)
      return;
    ply_trace_erase(map->trace, drawn->value_shapes[side]);
  }
  drawn->has_value |= PLY_MOVE_BIT(side);
  drawn->values[side] = shown;
  drawn->value_shapes[side] = draw(
      map, map->layer, cell, (PlyShape){PLY_SHAPE_VALUE, .direction = side, .strength = shown});
}

void ply_value_map_point(PlyValueMap *map, int cell, PlyMoveSet moves) {
  PlyDrawnCell *drawn = &map->cells[cell];
  moves = moves == PLY_DIRECTIONS ? 0 : moves;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (ply_moves_have(drawn->arrows & ~moves, move))
      ply_trace_erase(map->trace, drawn->arrow_shapes[move]);
    else if (ply_moves_have(moves & ~drawn->arrows, move))
      drawn->arrow_shapes[move] =
          draw(map, &policy_layer, cell, (PlyShape){PLY_SHAPE_ARROW, .direction = move});
  drawn->arrows = moves;
}

void ply_value_map_step(PlyValueMap *map, int line) {
  ply_trace_step_about(map->trace, line, PLY_NO_MOVE, (int)map->n_layers + 1);
}

void ply_value_map_remark(PlyValueMap *map, char *text) {
  g_autofree char *remark = ply_text_typeset(text);
  ply_trace_remark(map->trace, "%s", remark);
}

static void plot_next(PlyValueMap *map) {
  ply_trace_plot(map->trace, g_array_index(map->solution->curve, double, map->n_layers++));
}

static void score_options(PlyValueMap *map, const double q[4]) {
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    ply_trace_score(map->trace, move, q[move]);
}

gboolean ply_value_map_end_layer(PlyValueMap *map, const double walker_q[4], guint n_shapes) {
  plot_next(map);
  score_options(map, walker_q);
  return map->n_shapes + n_shapes < PLY_MAX_TRACE_SHAPES && map->n_updates < MAX_WATCHED_UPDATES;
}

void ply_value_map_finish(PlyValueMap *map, int line) {
  const PlySolution *solution = map->solution;
  const PlyMdp *mdp = solution->mdp;
  if (map->n_layers < solution->curve->len ||
      map->n_shapes + 3 * mdp->states->len > PLY_MAX_TRACE_SHAPES)
    ply_trace_skip_to_end(map->trace);
  ply_trace_step_about(map->trace, line, PLY_NO_MOVE, -1);
  while (map->n_layers < solution->curve->len)
    plot_next(map);
  score_options(map, solution->q[map->walker]);
  for (guint i = 0; i < mdp->states->len; i++)
    ply_value_map_point(map, ply_mdp_state(mdp, i), solution->policy[ply_mdp_state(mdp, i)]);
}
