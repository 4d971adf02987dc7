#include "games/tron/agents/tracing.h"

#include "base/text.h"

const PlyLayer ply_tron_line_layer = {"line", N_("Expected line"),
                                      N_("The moves that it expects each player to make"),
                                      PLY_ROLE_CHOSEN};

void ply_tron_trace_line(PlyTrace *trace, const PlyGrid *grid, guint32 end) {
  const PlyTree *tree = ply_trace_get_tree(trace);
  g_autoptr(GArray) path = ply_tree_path(tree, end);
  g_autofree guint8 *moves = g_new(guint8, path->len);
  for (int seat = 0; seat < grid->state.n_players; seat++) {
    int n_moves = 0;
    for (guint i = 0; i < path->len; i++) {
      const PlyNode *node = ply_tree_node(tree, g_array_index(path, guint32, i));
      if (node->seat == seat)
        moves[n_moves++] = node->move;
    }
    if (n_moves > 0)
      ply_grid_trace_path(trace, &ply_tron_line_layer, grid, seat, moves, n_moves,
                          ply_role_player(seat));
  }
}

guint32 ply_tron_find_child(const PlyTrace *trace, guint32 parent, PlyMove move) {
  const PlyTree *tree = ply_trace_get_tree(trace);
  for (guint32 i = parent + 1; i < ply_tree_size(tree); i++)
    if (ply_tree_node(tree, i)->parent == parent && ply_tree_node(tree, i)->move == move)
      return i;
  return 0;
}

void ply_tron_explain_tie(const PlyRequest *request, const PlyDecision *decision, const char *tie) {
  const char *rule = _("The order up, right, down, left breaks it.");
  if (ply_grid_of(request->state)->bodies[request->seat].heading != PLY_NO_MOVE)
    rule = decision->turn.move == decision->options[0].move
               ? _("Keeping straight comes first.")
               : _("The left turn comes before the right turn.");
  ply_trace_reason(request->trace, "%s %s", tie, rule);
}

static char *describe_search_tie(const PlyDecision *decision, double score, int depth, double win) {
  g_autofree char *tied = ply_moves_phrase(ply_decision_ties(decision));
  g_autofree char *number = ply_text_score(score);
  if (score >= win)
    return g_strdup_printf(_("A tie: it is sure to win going %s."), tied);
  if (score <= -win)
    return g_strdup_printf(_("A tie: at worst it loses going %s."), tied);
  return g_strdup_printf(ngettext("A tie: looking %d tick ahead, it scores %s at worst going %s.",
                                  "A tie: looking %d ticks ahead, it scores %s at worst going %s.",
                                  depth),
                         depth, number, tied);
}

static void explain_lead(const PlyRequest *request, const PlyDecision *decision, int depth,
                         guint32 end) {
  const PlyOption *next = ply_decision_runner_up(decision);
  g_autofree char *best =
      ply_decision_score_text(decision, ply_decision_option(decision, decision->turn.move)->score);
  g_autofree char *second = ply_decision_score_text(decision, next->score);
  g_autoptr(PlyState) future =
      ply_tree_future(ply_trace_get_tree(request->trace), end, request->state);
  ply_trace_reason(
      request->trace,
      future->players[request->seat].outcome == PLY_DRAWN
          ? ngettext("Looking %d tick ahead, its worst is a draw, worth %s, against %s going %s.",
                     "Looking %d ticks ahead, its worst is a draw, worth %s, against %s going %s.",
                     depth)
          : ngettext("Looking %d tick ahead, it scores %s at worst, against %s going %s.",
                     "Looking %d ticks ahead, it scores %s at worst, against %s going %s.", depth),
      depth, best, second, ply_move_phrase(next->move));
}

void ply_tron_explain_search(const PlyRequest *request, const PlyDecision *decision, int depth,
                             double win, guint32 end) {
  PlyTrace *trace = request->trace;
  double score = ply_decision_option(decision, decision->turn.move)->score;
  if (ply_decision_explain_no_choice(decision, trace))
    return;
  if (ply_moves_count(ply_decision_ties(decision)) > 1) {
    g_autofree char *tie = describe_search_tie(decision, score, depth, win);
    ply_tron_explain_tie(request, decision, tie);
  } else if (score >= win) {
    ply_trace_reason(trace, _("It is sure to win that way."));
  } else if (score <= -win) {
    ply_trace_reason(trace, _("At worst every move loses, and this one holds out longest."));
  } else {
    explain_lead(request, decision, depth, end);
  }
}
