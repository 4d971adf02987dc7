#include "games/maze/agents/mdp/mdp.h"

/* A walk ends at an exit, so what lies behind one is not reached. */
static guint8 *find_reached(const PlyMdp *mdp) {
  const PlyGrid *maze = mdp->maze;
  guint8 *is_reached = g_malloc0(ply_grid_n_cells(maze));
  g_autofree int *queue = g_new(int, ply_grid_n_cells(maze));
  is_reached[queue[0] = ply_maze_walker(maze)] = TRUE;
  for (int front = 0, back = 1; front < back; front++)
    for (PlyMove way = PLY_UP; way <= PLY_LEFT && !ply_mdp_prize(mdp, queue[front]); way++) {
      int next = ply_maze_result(maze, queue[front], way);
      if (!is_reached[next])
        is_reached[queue[back++] = next] = TRUE;
    }
  return is_reached;
}

PlyMdp *ply_mdp_new(const PlyGrid *maze, double step, double discount) {
  PlyMdp *mdp = g_atomic_rc_box_new(PlyMdp);
  *mdp = (PlyMdp){(PlyGrid *)ply_state_copy(&maze->state),
                  step,
                  discount,
                  ply_maze_slip(maze),
                  g_array_new(FALSE, FALSE, sizeof(int)),
                  g_array_new(FALSE, FALSE, sizeof(int))};
  mdp->is_reached = find_reached(mdp);
  for (int cell = 0; cell < ply_grid_n_cells(maze); cell++)
    if (mdp->is_reached[cell])
      g_array_append_val(ply_mdp_prize(mdp, cell) ? mdp->exits : mdp->states, cell);
  return mdp;
}

PlyMdp *ply_mdp_ref(PlyMdp *mdp) {
  return g_atomic_rc_box_acquire(mdp);
}

static void clear_mdp(gpointer data) {
  PlyMdp *mdp = data;
  g_free(mdp->maze);
  g_array_unref(mdp->states);
  g_array_unref(mdp->exits);
  g_free(mdp->is_reached);
}

void ply_mdp_unref(PlyMdp *mdp) {
  g_atomic_rc_box_release_full(mdp, clear_mdp);
}

PlyMoveSet ply_mdp_ways(const PlyMdp *mdp, PlyMoveSet moves) {
  PlyMoveSet ways = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    for (PlyMove way = PLY_UP; way <= PLY_LEFT && ply_moves_have(moves, move); way++)
      ways |= ply_mdp_chance(mdp, move, way) > 0 ? PLY_MOVE_BIT(way) : 0;
  return ways;
}

static gboolean can_stay_among(const PlyMdp *mdp, int cell, const guint8 *is_safe) {
  PlyMoveSet risky = 0;
  for (PlyMove way = PLY_UP; way <= PLY_LEFT; way++)
    risky |= is_safe[ply_maze_result(mdp->maze, cell, way)] ? 0 : PLY_MOVE_BIT(way);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (!(ply_mdp_ways(mdp, PLY_MOVE_BIT(move)) & risky))
      return TRUE;
  return FALSE;
}

/* Strikes out the states in which every move may lead to an exit, or to one that is struck out. */
gboolean ply_mdp_has_endless_walk(const PlyMdp *mdp) {
  g_autofree guint8 *is_safe = g_malloc0(ply_grid_n_cells(mdp->maze));
  guint left = mdp->states->len;
  for (guint i = 0; i < mdp->states->len; i++)
    is_safe[ply_mdp_state(mdp, i)] = TRUE;
  for (guint before = 0; left != before;) {
    before = left;
    for (guint i = 0; i < mdp->states->len; i++) {
      int cell = ply_mdp_state(mdp, i);
      if (is_safe[cell] && !can_stay_among(mdp, cell, is_safe)) {
        is_safe[cell] = FALSE;
        left--;
      }
    }
  }
  return left > 0;
}
