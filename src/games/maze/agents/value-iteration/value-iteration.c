/* Value iteration: apply the Bellman update to every state, until the utilities stop changing. */
#include "games/maze/agents/value-iteration/value-iteration.h"

#include <math.h>

#define MAX_SWEEPS 100000
#define MAX_UPDATES 2000000000

static double *first_utilities(const PlyMdp *mdp) {
  double *utility = g_new0(double, ply_grid_n_cells(mdp->maze));
  for (guint i = 0; i < mdp->exits->len; i++)
    utility[ply_mdp_exit(mdp, i)] = ply_mdp_prize(mdp, ply_mdp_exit(mdp, i));
  return utility;
}

/* Every update reads the old utilities alone. Returns the largest change. */
static double sweep(const PlyMdp *mdp, const double *utility, double *updated, PlyValueMap *map) {
  double change = 0;
  for (guint i = 0; i < mdp->states->len; i++) {
    int cell = ply_mdp_state(mdp, i);
    double q[4];
    ply_q_values(mdp, utility, cell, q);
    updated[cell] = ply_best_value(q);
    change = MAX(change, fabs(updated[cell] - utility[cell]));
    if (map != NULL)
      ply_value_iteration_show_update(map, utility, cell, q);
  }
  return change;
}

static gboolean may_go_on(const PlySolution *solution, GCancellable *cancellable, GError **error) {
  if (solution->curve->len < MAX_SWEEPS && solution->updates < MAX_UPDATES)
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
  return ply_fail_as(error, PLY_ERROR_AGENT,
                     _("the utilities were still changing after %'u sweeps; they converge sooner "
                       "with a lower discount"),
                     solution->curve->len);
}

static gboolean solve(PlySolution *solution, PlyValueMap *map, GCancellable *cancellable,
                      GError **error) {
  const PlyMdp *mdp = solution->mdp;
  g_autofree double *utility = first_utilities(mdp);
  g_autofree double *updated = first_utilities(mdp);
  for (double change = INFINITY; change >= PLY_SETTLED_CHANGE;) {
    if (!may_go_on(solution, cancellable, error))
      return FALSE;
    change = sweep(mdp, utility, updated, map);
    memcpy(utility, updated, ply_grid_n_cells(mdp->maze) * sizeof *utility);
    solution->updates += mdp->states->len;
    g_array_append_val(solution->curve, change);
    if (map != NULL && !ply_value_iteration_show_sweep(map, utility, change))
      return TRUE;
  }
  for (guint i = 0; i < mdp->states->len; i++)
    ply_q_values(mdp, utility, ply_mdp_state(mdp, i), solution->q[ply_mdp_state(mdp, i)]);
  ply_extract_policy(solution);
  return TRUE;
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  g_autoptr(PlySolution) solution = ply_solution_find(request, solve, 0, error);
  if (solution == NULL)
    return FALSE;
  ply_solution_decide(solution, request, decision);
  return request->trace == NULL || ply_value_iteration_explain(solution, request, decision, error);
}

static const PlyParamSpec params[] = {PLY_MDP_PARAMS, {0}};

const PlyAgent ply_value_iteration_agent = {
    .name = "value-iteration",
    .label = N_("Value iteration"),
    .summary = N_("Works out what every cell is worth from the rules, slips included"),
    .params = params,
    .code = ply_value_iteration_code,
    .variables = ply_value_iteration_variables,
    .draws_values = TRUE,
    .decide = decide,
};
