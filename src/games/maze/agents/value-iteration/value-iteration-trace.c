/* The board keeps the old utilities until a sweep ends, so it holds the numbers that an update
 * reads. */
#include "games/grid/tracing.h"
#include "games/maze/agents/mdp/reason.h"
#include "games/maze/agents/value-iteration/value-iteration.h"

enum { LINE_START, LINE_REPEAT, LINE_EXPECT, LINE_UPDATE, LINE_UNTIL, LINE_PLAY };
const char *const ply_value_iteration_code[] = {
    N_("U ← 0; a goal is 1, a pit −1"),
    N_("repeat, for each cell s:"),
    N_("  Q(s,a) ← R + γ Σ P(s′|s,a) U(s′)"),
    N_("  U′(s) ← the largest Q(s,a)"),
    N_("U ← U′, until δ < 0.000001"),
    N_("play the move with the largest Q"),
    NULL,
};
const char *const ply_value_iteration_variables[] = {N_("sweep"), N_("utility"), N_("delta"), NULL};

static const PlyLayer utilities_layer = {
    "utilities", N_("Utilities"),
    N_("The reward to expect from each cell on: blue above 0, and red below"), PLY_ROLE_CHOSEN};

/* "−0.04 + 1 × (0.8 × 1.000 + 0.1 × 0.000 + 0.1 × 0.000)" */
static char *spell_out(const PlyMdp *mdp, const double *utility, int cell, PlyMove move) {
  static const int turns[] = {0, -1, 1};
  g_autoptr(GString) terms = g_string_new(NULL);
  double reward = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(turns); i++) {
    PlyMove way = ply_move_turn(move, turns[i]);
    double chance = ply_mdp_chance(mdp, move, way);
    reward += chance * ply_mdp_reward(mdp, cell, way);
    if (chance > 0)
      g_string_append_printf(terms, "%s%g × %.3f", terms->len > 0 ? " + " : "", chance,
                             ply_value_rounded(utility[ply_maze_result(mdp->maze, cell, way)]));
  }
  return g_strdup_printf("%g + %g × (%s)", reward + 0.0, mdp->discount, terms->str);
}

void ply_value_iteration_show_update(PlyValueMap *map, const double *utility, int cell,
                                     const double q[4]) {
  const PlyMdp *mdp = map->solution->mdp;
  gboolean is_detailed = ply_value_map_is_detailed(map);
  map->n_updates++;
  if (!is_detailed)
    return;
  PlyMove best = ply_first_move(ply_best_moves(q, PLY_TIE_MARGIN));
  g_autofree char *sum = spell_out(mdp, utility, cell, best);
  if (cell == ply_mdp_state(mdp, 0)) {
    ply_value_map_step(map, LINE_REPEAT);
    ply_trace_value(map->trace, "sweep", map->n_layers + 1);
  }
  ply_value_map_step(map, LINE_EXPECT);
  ply_grid_trace_focus(map->trace, mdp->maze, cell);
  ply_trace_value(map->trace, "utility", ply_value_rounded(utility[cell]));
  ply_value_map_remark(map, g_strdup_printf("Q(%s) = %s = %.3f", ply_move_arrow(best), sum,
                                            ply_value_rounded(q[best])));

  ply_value_map_step(map, LINE_UPDATE);
  ply_grid_trace_focus(map->trace, mdp->maze, cell);
  ply_trace_value(map->trace, "utility", ply_value_rounded(q[best]));
  /* TRANSLATORS: where the decimal sign is a comma, part these with semicolons. */
  ply_value_map_remark(
      map, g_strdup_printf(_("U′ = max(↑ %.3f, → %.3f, ↓ %.3f, ← %.3f) = %.3f"),
                           ply_value_rounded(q[PLY_UP]), ply_value_rounded(q[PLY_RIGHT]),
                           ply_value_rounded(q[PLY_DOWN]), ply_value_rounded(q[PLY_LEFT]),
                           ply_value_rounded(q[best])));
}

gboolean ply_value_iteration_show_sweep(PlyValueMap *map, const double *utility, double change) {
  const PlyMdp *mdp = map->solution->mdp;
  double q[4];
  ply_value_map_step(map, LINE_UNTIL);
  ply_trace_value(map->trace, "sweep", map->n_layers + 1);
  ply_trace_value(map->trace, "delta", change);
  ply_trace_remark(map->trace,
                   change < PLY_SETTLED_CHANGE ? _("The largest change was δ = %.9f: stop")
                                               : _("The largest change was δ = %.6f: sweep again"),
                   change);
  for (guint i = 0; i < mdp->states->len; i++) {
    int cell = ply_mdp_state(mdp, i);
    ply_q_values(mdp, utility, cell, q);
    ply_value_map_set(map, cell, PLY_STAY, utility[cell]);
    ply_value_map_point(map, cell, ply_best_moves(q, PLY_TIE_MARGIN));
  }
  ply_q_values(mdp, utility, map->walker, q);
  return ply_value_map_end_layer(map, q, 4 * mdp->states->len);
}

static gboolean show_sweeps(PlyValueMap *map, GCancellable *cancellable, GError **error) {
  const PlySolution *solution = map->solution;
  const PlyMdp *mdp = solution->mdp;
  ply_trace_name_curve(map->trace, _("Sweep"), _("Largest change"));
  ply_trace_value(map->trace, "sweep", 0);
  for (guint i = 0; i < mdp->states->len; i++)
    ply_value_map_set(map, ply_mdp_state(mdp, i), PLY_STAY, 0);
  if (map->n_shapes + 4 * mdp->states->len < PLY_MAX_TRACE_SHAPES &&
      !ply_solution_replay(solution, map, cancellable, error))
    return FALSE;
  gboolean was_whole = map->n_layers == solution->curve->len;
  ply_value_map_finish(map, LINE_PLAY);
  for (guint i = 0; i < mdp->states->len && !was_whole; i++)
    ply_value_map_set(map, ply_mdp_state(mdp, i), PLY_STAY,
                      ply_best_value(solution->q[ply_mdp_state(mdp, i)]));
  ply_trace_value(map->trace, "sweep", map->n_layers);
  ply_trace_value(map->trace, "utility",
                  ply_value_rounded(ply_best_value(solution->q[map->walker])));
  ply_trace_value(map->trace, "delta", g_array_index(solution->curve, double, map->n_layers - 1));
  return TRUE;
}

gboolean ply_value_iteration_explain(const PlySolution *solution, const PlyRequest *request,
                                     const PlyDecision *decision, GError **error) {
  guint sweeps = solution->curve->len;
  g_auto(PlyValueMap) map = ply_value_map_new(solution, request, &utilities_layer, LINE_START);
  g_autofree char *work = g_strdup_printf(ngettext("The utilities converge in %'u sweep.",
                                                   "The utilities converge in %'u sweeps.", sweeps),
                                          sweeps);
  ply_solution_explain(
      solution, request, decision,
      (PlySolutionWords){work,
                         _("Its arrows end in a pit: with these rewards, it sees nothing better."),
                         _("Its arrows never reach an exit: with these rewards, it sees nothing "
                           "better than to stay.")});
  return sweeps == 0 || show_sweeps(&map, request->cancellable, error);
}
