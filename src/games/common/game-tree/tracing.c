#include "games/common/game-tree/tracing.h"

#include "base/text.h"
#include "model/node-scene.h"

#include <math.h>

const PlyLayer ply_line_layer = {"line", N_("Expected line"),
                                 N_("The moves that it expects each player to make"),
                                 PLY_ROLE_CHOSEN};

guint32 ply_trace_game_child(PlyTrace *trace, guint32 parent, const PlyGameNode *at, PlyMove move,
                             PlyNodeFlags flags) {
  const PlyGame *game = at->state->game;
  PlyNode node = {parent, NAN, NAN, .move = move, .seat = at->seat, .flags = flags};
  if (game->is_fatal(at->state, at->seat, move)) {
    node.flags |= PLY_NODE_FATAL;
  } else if (game->is_grid) {
    PlyPoint place = game->locate(at->state, at->seat, move);
    node.x = (guint8)place.x;
    node.y = (guint8)place.y;
    node.flags |= PLY_NODE_PLACED;
  }
  return ply_trace_node(trace, node);
}

guint ply_trace_game_move(PlyTrace *trace, const PlyLayer *layer, const PlyGameNode *at,
                          PlyMove move) {
  const PlyPoint ends[] = {at->state->game->locate(at->state, at->seat, PLY_NO_MOVE),
                           at->state->game->locate(at->state, at->seat, move)};
  PlyShape path = ply_shape_path(ply_role_player(at->seat), PLY_STYLE_ARROW, 0, ends, 2);
  return ply_trace_draw(trace, layer, &path);
}

guint32 ply_trace_find_child(const PlyTrace *trace, guint32 parent, PlyMove move) {
  const PlyTree *tree = ply_trace_get_tree(trace);
  for (guint32 i = parent + 1; i < ply_tree_size(tree); i++)
    if (ply_tree_node(tree, i)->parent == parent && ply_tree_node(tree, i)->move == move)
      return i;
  return 0;
}

void ply_trace_draw_line(PlyTrace *trace, const PlyState *root, guint32 end) {
  for (int seat = 0; seat < root->n_players; seat++) {
    g_autoptr(GArray) places = ply_node_list_places(ply_trace_get_tree(trace), end, root, seat);
    PlyShape path = ply_shape_path(ply_role_player(seat), PLY_STYLE_DASHED | PLY_STYLE_ARROW, 0,
                                   (const PlyPoint *)places->data, places->len);
    if (places->len > 1)
      ply_trace_draw(trace, &ply_line_layer, &path);
  }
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

/* It takes the depth, the two scores and the other move. */
static const char *word_lead(int depth, gboolean is_draw, gboolean is_bound) {
  if (is_bound)
    return ngettext("Looking %d tick ahead, it scores %s at worst, against %s at most going %s.",
                    "Looking %d ticks ahead, it scores %s at worst, against %s at most going %s.",
                    depth);
  if (is_draw)
    return ngettext("Looking %d tick ahead, its worst is a draw, worth %s, against %s going %s.",
                    "Looking %d ticks ahead, its worst is a draw, worth %s, against %s going %s.",
                    depth);
  return ngettext("Looking %d tick ahead, it scores %s at worst, against %s going %s.",
                  "Looking %d ticks ahead, it scores %s at worst, against %s going %s.", depth);
}

static void explain_lead(const PlyRequest *request, const PlyDecision *decision,
                         PlyForesight foresight) {
  const PlyOption *next = ply_decision_runner_up(decision);
  g_autofree char *best =
      ply_decision_score_text(decision, ply_decision_option(decision, decision->turn.move)->score);
  g_autofree char *second = ply_decision_score_text(decision, next->score);
  g_autoptr(PlyState) future =
      ply_tree_future(ply_trace_get_tree(request->trace), foresight.end, request->state);
  gboolean is_draw = future->players[request->seat].outcome == PLY_DRAWN;
  ply_trace_reason(request->trace, word_lead(foresight.depth, is_draw, next->is_bound),
                   foresight.depth, best, second, ply_move_phrase(next->move));
}

void ply_explain_worst_case(const PlyRequest *request, const PlyDecision *decision,
                            PlyForesight foresight, const char *tie_rule) {
  PlyTrace *trace = request->trace;
  double score = ply_decision_option(decision, decision->turn.move)->score;
  if (ply_decision_explain_no_choice(decision, trace))
    return;
  if (ply_moves_count(ply_decision_ties(decision)) > 1) {
    g_autofree char *tie = describe_search_tie(decision, score, foresight.depth, foresight.win);
    ply_trace_reason(trace, "%s %s", tie, tie_rule);
  } else if (score >= foresight.win) {
    ply_trace_reason(trace, _("It is sure to win that way."));
  } else if (score <= -foresight.win) {
    ply_trace_reason(trace, _("At worst every move loses, and this one holds out longest."));
  } else {
    explain_lead(request, decision, foresight);
  }
}
