#include "games/grid/tracing.h"
#include "games/maze/agents/mdp/reason.h"
#include "games/maze/agents/q-learning/q-learning.h"

/* A larger maze leaves a cell blank until it has been tried. */
#define MAX_ZEROED_CELLS 4096

enum { LINE_START, LINE_EPISODE, LINE_CHOOSE, LINE_UPDATE, LINE_UNTIL, LINE_PLAY };
const char *const ply_q_learning_code[] = {
    N_("Q ← 0; a goal is 1, a pit −1"),
    N_("for each episode, start anywhere"),
    N_("  try a: at random (ε), or the best"),
    N_("  Q ← Q + α (r + γ max Q(s′) − Q)"),
    N_("  until an exit, or too many moves"),
    N_("play the move with the largest Q"),
    NULL,
};
const char *const ply_q_learning_variables[] = {N_("episode"), N_("alpha"), N_("value"),
                                                N_("reward"), NULL};

static const PlyLayer values_layer = {
    "q-values", N_("Q-values"),
    N_("What it has learnt that each move is worth: blue above 0, and red below"), PLY_ROLE_CHOSEN};

static void show_values(PlyValueMap *map, int cell, const double q[4]) {
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    ply_value_map_set(map, cell, move, q[move]);
}

void ply_q_learning_show_start(PlyValueMap *map, int cell, double rate) {
  const PlyGrid *maze = map->solution->mdp->maze;
  /* An episode with no steps for its moves is this one step, from start to end. */
  gboolean is_detailed = ply_value_map_is_detailed(map);
  ply_value_map_step(map, is_detailed ? LINE_EPISODE : LINE_UNTIL);
  ply_trace_value(map->trace, "episode", map->n_layers + 1);
  ply_trace_value(map->trace, "alpha", rate);
  if (!is_detailed)
    return;
  ply_grid_trace_focus(map->trace, maze, cell);
  ply_trace_remark(map->trace, _("Episode %'u starts on %d,%d"), map->n_layers + 1,
                   ply_grid_x(maze, cell), ply_grid_y(maze, cell));
}

static void show_steps(PlyValueMap *map, const PlyExperience *tried, double value) {
  const PlyMdp *mdp = map->solution->mdp;
  double former = ply_value_rounded(tried->former);
  g_autofree char *choice =
      g_strdup_printf(tried->explores ? _("It explores: %s") : _("It takes a best move: %s"),
                      ply_move_phrase(tried->move));
  ply_value_map_step(map, LINE_CHOOSE);
  ply_grid_trace_focus(map->trace, mdp->maze, tried->cell);
  ply_trace_value(map->trace, "value", former);
  if (tried->way == tried->move)
    ply_trace_remark(map->trace, "%s", choice);
  else
    ply_trace_remark(map->trace, _("%s, but it slips and goes %s"), choice,
                     ply_move_phrase(tried->way));

  ply_value_map_step(map, LINE_UPDATE);
  ply_grid_trace_focus(map->trace, mdp->maze, tried->cell);
  ply_trace_value(map->trace, "value", ply_value_rounded(value));
  ply_value_map_remark(
      map, g_strdup_printf("Q(%s) = %.3f + %.3g × (%g + %g × %.3f %s %.3f) = %.3f",
                           ply_move_arrow(tried->move), former, tried->rate, tried->reward + 0.0,
                           mdp->discount, ply_value_rounded(tried->future), former < 0 ? "+" : "−",
                           ABS(former), ply_value_rounded(value)));
}

void ply_q_learning_show_move(PlyValueMap *map, const PlySolution *learner,
                              const PlyExperience *tried) {
  const double *q = learner->q[tried->cell];
  gboolean is_detailed = ply_value_map_is_detailed(map);
  if (is_detailed)
    show_steps(map, tried, q[tried->move]);
  show_values(map, tried->cell, q);
  ply_value_map_point(map, tried->cell, ply_best_moves(q, 0));
  map->n_updates++;
  if (is_detailed && !ply_value_map_is_detailed(map))
    ply_value_map_step(map, LINE_UNTIL);
}

gboolean ply_q_learning_show_end(PlyValueMap *map, const PlySolution *learner, int cell,
                                 double reward) {
  const PlyMdp *mdp = learner->mdp;
  int prize = ply_mdp_prize(mdp, cell);
  if (ply_value_map_is_detailed(map))
    ply_value_map_step(map, LINE_UNTIL);
  ply_trace_value(map->trace, "reward", ply_value_rounded(reward));
  ply_value_map_remark(
      map, g_strdup_printf(prize > 0   ? _("Episode %'u reaches a goal, and earns %.3g in all")
                           : prize < 0 ? _("Episode %'u falls into a pit, and earns %.3g in all")
                                       : _("Episode %'u runs out of moves, and earns %.3g in all"),
                           map->n_layers + 1, ply_value_rounded(reward)));
  return ply_value_map_end_layer(map, learner->q[map->walker], 7 * ply_longest_episode(mdp));
}

static gboolean show_episodes(PlyValueMap *map, GCancellable *cancellable, GError **error) {
  const PlySolution *solution = map->solution;
  const PlyMdp *mdp = solution->mdp;
  g_autofree char *name = g_strdup_printf(_("Mean reward (last %d)"), PLY_CURVE_EPISODES);
  ply_trace_name_curve(map->trace, _("Episode"), name);
  ply_trace_value(map->trace, "episode", 0);
  for (guint i = 0; i < mdp->states->len && mdp->states->len <= MAX_ZEROED_CELLS; i++)
    show_values(map, ply_mdp_state(mdp, i), (double[4]){0});
  if (!ply_solution_replay(solution, map, cancellable, error))
    return FALSE;
  ply_value_map_finish(map, LINE_PLAY);
  ply_trace_value(map->trace, "episode", map->n_layers);
  for (guint i = 0; i < mdp->states->len; i++) {
    const double *q = solution->q[ply_mdp_state(mdp, i)];
    if (q[PLY_UP] != 0 || q[PLY_RIGHT] != 0 || q[PLY_DOWN] != 0 || q[PLY_LEFT] != 0 ||
        map->cells[ply_mdp_state(mdp, i)].has_value)
      show_values(map, ply_mdp_state(mdp, i), q);
  }
  return TRUE;
}

gboolean ply_q_learning_explain(const PlySolution *solution, const PlyRequest *request,
                                const PlyDecision *decision, GError **error) {
  guint episodes = solution->curve->len;
  g_auto(PlyValueMap) map = ply_value_map_new(solution, request, &values_layer, LINE_START);
  g_autofree char *work = g_strdup_printf(
      ngettext("It has learnt from %'u episode.", "It has learnt from %'u episodes.", episodes),
      episodes);
  ply_solution_explain(
      solution, request, decision,
      (PlySolutionWords){work, _("Its arrows end in a pit: it has learnt nothing better."),
                         _("Its arrows never reach an exit: it has more to learn, or these rewards "
                           "make staying better.")});
  return episodes == 0 || show_episodes(&map, request->cancellable, error);
}
