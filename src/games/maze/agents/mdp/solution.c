#include "games/maze/agents/mdp/solution.h"

/* The newest first. A large maze takes seconds to solve, and thousands of ticks to cross. */
static GQueue recent = G_QUEUE_INIT;
G_LOCK_DEFINE_STATIC(recent);

/* Takes `mdp`. */
static PlySolution *new_blank(PlySolveFunc solve, PlyMdp *mdp, const PlyParams *params,
                              guint32 seed) {
  PlySolution *solution = g_atomic_rc_box_new(PlySolution);
  gsize n_cells = ply_grid_n_cells(mdp->maze);
  *solution = (PlySolution){solve,
                            mdp,
                            *params,
                            seed,
                            g_malloc0_n(n_cells, sizeof *solution->q),
                            g_malloc0(n_cells),
                            g_array_new(FALSE, FALSE, sizeof(double))};
  return solution;
}

static void clear_solution(gpointer data) {
  PlySolution *solution = data;
  ply_mdp_unref(solution->mdp);
  g_free(solution->q);
  g_free(solution->policy);
  g_array_unref(solution->curve);
}

void ply_solution_unref(PlySolution *solution) {
  g_atomic_rc_box_release_full(solution, clear_solution);
}

static gboolean is_of_maze(const PlyMdp *mdp, const PlyGrid *maze) {
  return mdp->slip == ply_maze_slip(maze) && ply_maze_is_same(mdp->maze, maze) &&
         mdp->is_reached[ply_maze_walker(maze)];
}

static PlySolution *recall(const PlyRequest *request, PlySolveFunc solve, guint32 seed) {
  PlySolution *found = NULL;
  G_LOCK(recent);
  for (GList *link = recent.head; link != NULL && found == NULL; link = link->next) {
    PlySolution *solution = link->data;
    if (solution->solve == solve && solution->seed == seed &&
        ply_params_equal(&solution->params, request->params) &&
        is_of_maze(solution->mdp, ply_grid_of(request->state))) {
      found = g_atomic_rc_box_acquire(solution);
      g_queue_unlink(&recent, link);
      g_queue_push_head_link(&recent, link);
    }
  }
  G_UNLOCK(recent);
  return found;
}

/* There is room for a game on each core, and for a comparison in the window. */
static void remember(PlySolution *solution) {
  G_LOCK(recent);
  g_queue_push_head(&recent, g_atomic_rc_box_acquire(solution));
  if (recent.length > g_get_num_processors() + 2)
    ply_solution_unref(g_queue_pop_tail(&recent));
  G_UNLOCK(recent);
}

static gboolean solve_if_bounded(PlySolution *solution, GCancellable *cancellable, GError **error) {
  const PlyMdp *mdp = solution->mdp;
  if (mdp->discount == 1 && mdp->step != 0 && mdp->exits->len == 0)
    return TRUE;
  if (mdp->discount == 1 && mdp->step > 0 && ply_mdp_has_endless_walk(mdp))
    return ply_fail_as(
        error, PLY_ERROR_AGENT, "%s",
        _("the values cannot converge: with a positive step and a discount of 1, a walk that never "
          "ends earns without limit; lower the step or the discount"));
  return solution->solve(solution, NULL, cancellable, error);
}

PlySolution *ply_solution_find(const PlyRequest *request, PlySolveFunc solve, guint32 seed,
                               GError **error) {
  g_autoptr(PlySolution) solution = recall(request, solve, seed);
  if (solution != NULL)
    return g_steal_pointer(&solution);
  PlyMdp *mdp =
      ply_mdp_new(ply_grid_of(request->state),
                  ply_request_real(request, ply_params_find(request->params, "step")),
                  ply_request_real(request, ply_params_find(request->params, "discount")));
  solution = new_blank(solve, mdp, request->params, seed);
  if (!solve_if_bounded(solution, request->cancellable, error))
    return NULL;
  remember(solution);
  return g_steal_pointer(&solution);
}

gboolean ply_solution_replay(const PlySolution *solution, PlyValueMap *map,
                             GCancellable *cancellable, GError **error) {
  g_autoptr(PlySolution) again =
      new_blank(solution->solve, ply_mdp_ref(solution->mdp), &solution->params, solution->seed);
  return again->solve(again, map, cancellable, error);
}

void ply_solution_decide(const PlySolution *solution, PlyRequest *request, PlyDecision *decision) {
  int cell = ply_maze_walker(ply_grid_of(request->state));
  decision->nodes = solution->updates;
  decision->turn.move = ply_decision_any_of(decision, solution->policy[cell], &request->rng);
  for (int i = 0; i < decision->n_options && solution->curve->len > 0; i++) {
    /* A pit is an outcome with a value like any other, and may be the best there is. */
    decision->options[i].fatal = FALSE;
    decision->options[i].score = solution->q[cell][decision->options[i].move];
  }
}
