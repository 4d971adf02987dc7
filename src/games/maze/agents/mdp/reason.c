#include "games/maze/agents/mdp/reason.h"

/* The best exit that following the policy may lead to: 1, −1, or 0 for none. */
static int best_end(const PlySolution *solution, int start) {
  const PlyMdp *mdp = solution->mdp;
  g_autofree guint8 *seen = g_malloc0(ply_grid_n_cells(mdp->maze));
  g_autofree int *queue = g_new(int, ply_grid_n_cells(mdp->maze));
  int end = 0;
  seen[queue[0] = start] = TRUE;
  for (int front = 0, back = 1; front < back && end != 1; front++) {
    int cell = queue[front];
    PlyMoveSet ways = ply_mdp_ways(mdp, solution->policy[cell]);
    end = ply_mdp_prize(mdp, cell) ? ply_mdp_prize(mdp, cell) : end;
    for (PlyMove way = PLY_UP; way <= PLY_LEFT; way++) {
      int next = ply_maze_result(mdp->maze, cell, way);
      if (ply_moves_have(ways, way) && !seen[next])
        seen[queue[back++] = next] = TRUE;
    }
  }
  return end;
}

static char *compare_options(const PlyDecision *decision) {
  const PlyOption *played = ply_decision_option(decision, decision->turn.move);
  const PlyOption *next = ply_decision_runner_up(decision);
  PlyMoveSet ties = ply_decision_ties(decision);
  g_autofree char *score = ply_decision_score_text(decision, played->score);
  g_autofree char *moves = ply_moves_phrase(ties);
  if (next == NULL)
    return g_strdup_printf(_("Every move is worth %s."), score);
  if (ply_moves_count(ties) > 1)
    return g_strdup_printf(_("Going %s is worth the same, %s."), moves, score);
  g_autofree char *other = ply_decision_score_text(decision, next->score);
  if (g_str_equal(score, other))
    return g_strdup_printf(_("Going %s is worth %s, and going %s very nearly as much."), moves,
                           score, ply_move_phrase(next->move));
  return g_strdup_printf(_("Going %s is worth %s, against %s for going %s."), moves, score, other,
                         ply_move_phrase(next->move));
}

void ply_solution_explain(const PlySolution *solution, const PlyRequest *request,
                          const PlyDecision *decision, PlySolutionWords words) {
  const PlyGrid *maze = ply_grid_of(request->state);
  if (solution->curve->len == 0) {
    ply_trace_reason(request->trace, _("The walker has no way out. With a discount of 1 its "
                                       "rewards add up for ever, so the values cannot converge."));
    return;
  }
  int end = best_end(solution, ply_maze_walker(maze));
  const char *warning = !ply_maze_has_way_out(maze) ? _("No way leads from the walker to a goal.")
                        : end < 0                   ? words.pit
                        : end == 0                  ? words.circle
                                                    : NULL;
  g_autofree char *comparison = compare_options(decision);
  g_autofree char *reason = g_strjoin(" ", words.work, comparison, warning, NULL);
  ply_trace_reason(request->trace, "%s", reason);
}
