/* Which of its best moves a state takes. The first would not do: where steps are free, walking into
 * a wall ties with walking on. So the choice spreads backwards from the exits, and each state takes
 * the best move that is likeliest to lead to one that has already chosen. */
#include "games/maze/agents/value-iteration/value-iteration.h"

/* PLY_NO_MOVE if none of the best moves may lead there. */
static PlyMove best_move_into(const PlySolution *solution, int cell, const guint8 *leads_out) {
  const PlyMdp *mdp = solution->mdp;
  PlyMoveSet ties = ply_best_moves(solution->q[cell], PLY_TIE_MARGIN);
  PlyMove best = PLY_NO_MOVE;
  double most = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    double chance = 0;
    for (PlyMove way = PLY_UP; way <= PLY_LEFT; way++)
      chance += ply_mdp_chance(mdp, move, way) * leads_out[ply_maze_result(mdp->maze, cell, way)];
    if (ply_moves_have(ties, move) && chance > most) {
      best = move;
      most = chance;
    }
  }
  return best;
}

static void spread_from_exits(PlySolution *solution, int prize, guint8 *leads_out) {
  const PlyMdp *mdp = solution->mdp;
  g_autofree int *queue = g_new(int, ply_grid_n_cells(mdp->maze));
  int back = 0;
  for (guint i = 0; i < mdp->exits->len; i++)
    if (ply_mdp_prize(mdp, ply_mdp_exit(mdp, i)) == prize)
      leads_out[queue[back++] = ply_mdp_exit(mdp, i)] = TRUE;
  for (int front = 0; front < back; front++)
    for (PlyMove way = PLY_UP; way <= PLY_LEFT; way++) {
      int cell = ply_grid_next(mdp->maze, queue[front], way);
      if (!mdp->is_reached[cell] || leads_out[cell] || ply_mdp_prize(mdp, cell))
        continue;
      PlyMove move = best_move_into(solution, cell, leads_out);
      if (move != PLY_NO_MOVE) {
        solution->policy[cell] = PLY_MOVE_BIT(move);
        leads_out[queue[back++] = cell] = TRUE;
      }
    }
}

void ply_extract_policy(PlySolution *solution) {
  const PlyMdp *mdp = solution->mdp;
  g_autofree guint8 *leads_out = g_malloc0(ply_grid_n_cells(mdp->maze));
  for (guint i = 0; i < mdp->states->len; i++) {
    double *q = solution->q[ply_mdp_state(mdp, i)], best = ply_best_value(q);
    PlyMoveSet ties = ply_best_moves(q, PLY_TIE_MARGIN);
    solution->policy[ply_mdp_state(mdp, i)] = PLY_MOVE_BIT(ply_first_move(ties));
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      q[move] = ply_moves_have(ties, move) ? best : q[move];
  }
  spread_from_exits(solution, 1, leads_out);
  spread_from_exits(solution, -1, leads_out);
}
