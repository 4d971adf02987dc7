/* Takes the shortest way along the lanes that leaves every block reachable; lanes.h has the rule.
 * The way may break the rule, as long as the tail has mended every breach by the time it eats. */
#include "games/snake/agents/cell-tree/cell-tree.h"

static PlyMove take_move(PlyCellTreePlan *plan, const PlyGrid *grid, const PlyDecision *decision);
static PlyMove recover(const PlyGrid *grid, const PlyDecision *decision);

gboolean ply_cell_tree_choose(const PlyRequest *request, PlyCellTreePlanner make_plan,
                              PlyDecision *decision, GError **error) {
  const PlyGrid *grid = ply_grid_of(request->state);
  PlyCellTreePlan plan;
  ply_cell_tree_trace_start(request);

  /* if a plan is under way: keep it; else search along the lanes */
  gboolean is_kept = ply_cell_tree_plan_load(&plan, grid, &decision->turn.memory) &&
                     take_move(&(PlyCellTreePlan){plan.n_forks}, grid, decision) != PLY_NO_MOVE;
  gboolean has_plan = is_kept || make_plan(request, &plan, &decision->nodes);
  if (!is_kept && !ply_request_may_go_on(request, decision->nodes, error))
    return FALSE;

  if (has_plan) { /* play its first move, and remember the rest */
    PlyCellTreePlan rest = plan;
    PlyMove move = take_move(&rest, grid, decision);
    PlyMemory memory = ply_cell_tree_plan_save(&rest, grid, ply_grid_target(grid, 0, move));
    decision->turn = (PlyTurn){.move = move, .memory = memory};
  } else { /* no plan: seek room, and a lane */
    decision->turn = (PlyTurn){.move = recover(grid, decision)};
  }
  ply_cell_tree_trace_play(request, decision, has_plan ? &plan : NULL, !is_kept);
  return TRUE;
}

/* The plan's next move, or PLY_NO_MOVE if it has none here. */
static PlyMove take_move(PlyCellTreePlan *plan, const PlyGrid *grid, const PlyDecision *decision) {
  int head = ply_snake_body(grid)->head;
  PlyMove moves[PLY_LANES_N_EXITS + 1] = {[PLY_LANES_N_EXITS] = PLY_NO_MOVE};
  gboolean is_open[PLY_LANES_N_EXITS];
  for (PlyCellTreeExit exit = PLY_LANES_OUT; exit < PLY_LANES_N_EXITS; exit++) {
    moves[exit] = ply_lanes_move(ply_grid_x(grid, head), ply_grid_y(grid, head), exit);
    is_open[exit] = ply_moves_have(ply_decision_safe(decision), moves[exit]);
  }
  return moves[ply_cell_tree_plan_take(plan, is_open)];
}

/* For a body that someone else laid. Room for the whole body comes first; then a lane, and best of
 * all one with no breach, so that the body comes right as the tail follows. */
static PlyMove recover(const PlyGrid *grid, const PlyDecision *decision) {
  g_autoptr(PlyCellTreeLanes) lanes = ply_lanes_new(grid);
  const PlyBody *body = ply_snake_body(grid);
  PlyMove best = decision->options[0].move;
  int best_merit = 0;
  for (int i = 0; i < decision->n_options; i++) {
    PlyMove move = decision->options[i].move;
    PlyCellTreeExit exit = ply_lanes_exit(lanes, body->head, move);
    int merit = 3 * MIN(ply_snake_count_room(lanes->snake, move), body->length + 1);
    if (merit > 0 && exit != PLY_LANES_N_EXITS)
      merit += 1 + (ply_lanes_mends_at(lanes, body->head, exit) <= 1);
    if (merit > best_merit) {
      best_merit = merit;
      best = move;
    }
  }
  return best;
}
