/* Expectimax's pseudo-code, its own steps and drawings, and its sentences. */
#include "base/text.h"
#include "games/common/expectimax/expectimax.h"
#include "games/common/game-tree/tracing.h"

#include <math.h>

enum { LINE_START, LINE_LEAF, LINE_MINE, LINE_KEEP, LINE_CHANCE, LINE_MEAN, LINE_CHOOSE };
const char *const ply_expectimax_code[] = {
    N_("start at the root, a MAX node"),   N_("at a leaf: return its score"),
    N_("MAX: try each of my moves"),       N_("  keep the max"),
    N_("CHANCE: try each safe reply"),     N_("  return the mean"),
    N_("play the highest; first if tied"), NULL,
};
const char *const ply_expectimax_variables[] = {N_("tick"), N_("value"), NULL};
const PlyDepthLines ply_expectimax_lines = {
    LINE_LEAF, LINE_LEAF, {LINE_MINE, LINE_KEEP}, {LINE_CHANCE, LINE_MEAN}, LINE_CHOOSE};

static const PlyLayer replies_layer = {
    "replies", N_("Replies"),
    N_("The next opponent’s safe replies to the move played, each with its value"),
    PLY_ROLE_NEUTRAL};

/* What is left of a zero after adding thirds. */
#define ROUNDING_ERROR 1e-6

static char *number_text(double value) {
  return ply_text_score(fabs(value) < ROUNDING_ERROR ? 0 : value);
}

/* "(0 + 22 − 6) / 3 = 5.33". */
static char *write_mean(const double *values, int count, double mean) {
  GString *sum = g_string_new("(");
  for (int i = 0; i < count; i++) {
    g_autofree char *term = number_text(i > 0 ? fabs(values[i]) : values[i]);
    g_string_append_printf(sum, "%s%s",
                           i == 0                        ? ""
                           : values[i] < -ROUNDING_ERROR ? " − "
                                                         : " + ",
                           term);
  }
  g_autofree char *result = number_text(mean);
  g_string_append_printf(sum, ") / %d = %s", count, result);
  return g_string_free(sum, FALSE);
}

void ply_expectimax_trace_start(PlyDepthNode *root) {
  PlyTrace *trace = root->search->trace;
  ply_trace_declare(trace, &replies_layer);
  ply_trace_tree_backup(trace, PLY_BACKUP_CHANCE);
  ply_depth_trace_start(root, LINE_START, NAN, NAN);
}

void ply_expectimax_trace_mean(const PlyDepthNode *node, const double *values, double mean) {
  PlyTrace *trace = node->search->trace;
  if (trace == NULL)
    return;
  g_autofree char *sum = write_mean(values, node->n_moves, mean);
  ply_depth_trace_step(node, LINE_MEAN);
  ply_trace_value(trace, "value", mean);
  ply_trace_remark(trace, "%s", sum);
}

/* Fills `replies` with the node's children if they are an opponent's, and returns how many. */
static int list_replies(const PlyTree *tree, guint32 node, const PlyNode *replies[PLY_N_MOVES]) {
  int count = 0;
  for (guint32 i = node + 1; i < ply_tree_size(tree); i++)
    if (ply_tree_node(tree, i)->parent == node && ply_tree_node(tree, i)->seat != tree->seat)
      replies[count++] = ply_tree_node(tree, i);
  return count;
}

char *ply_expectimax_explain_node(const PlyNodeQuery *query, PlyTrace *trace) {
  const PlyNode *replies[PLY_N_MOVES];
  double values[PLY_N_MOVES];
  int count = list_replies(query->tree, query->node, replies);
  if (count == 0)
    return ply_depth_explain_leaf(query, trace);
  for (int i = 0; i < count; i++)
    values[i] = replies[i]->score;
  if (count == 1)
    ply_trace_reason(trace, _("Player %d has no choice, so the node takes its one child’s score."),
                     replies[0]->seat + 1);
  else
    ply_trace_reason(
        trace,
        _("Player %d plays each of its %d safe replies as often, so the node takes their mean."),
        replies[0]->seat + 1, count);
  return write_mean(values, count, query->score);
}

static void draw_replies(PlyTrace *trace, const PlyState *root, guint32 option) {
  const PlyNode *replies[PLY_N_MOVES];
  int count = list_replies(ply_trace_get_tree(trace), option, replies);
  for (int i = 0; i < count; i++) {
    const PlyNode *reply = replies[i];
    g_autofree char *value = ply_text_typeset(number_text(reply->score));
    g_autofree char *text = g_strconcat(ply_move_arrow(reply->move), " ", value, NULL);
    PlyShape badge =
        ply_shape_label(PLY_SHAPE_BADGE, ply_role_player(reply->seat), PLY_STYLE_OUTLINE,
                        reply->move, root->game->locate(root, reply->seat, reply->move), text);
    ply_trace_draw(trace, &replies_layer, &badge);
  }
}

static void explain(const PlyDecision *decision, int depth, PlyTrace *trace) {
  g_autofree char *best =
      ply_option_score_text(decision, ply_decision_option(decision, decision->turn.move));
  if (ply_moves_count(ply_decision_ties(decision)) > 1) {
    g_autofree char *tied = ply_moves_phrase(ply_decision_ties(decision));
    ply_trace_reason(trace,
                     ngettext("A tie: looking %d tick ahead, it scores %s on average going %s. It "
                              "keeps the one that it tried first.",
                              "A tie: looking %d ticks ahead, it scores %s on average going %s. It "
                              "keeps the one that it tried first.",
                              depth),
                     depth, best, tied);
    return;
  }
  const PlyOption *next = ply_decision_runner_up(decision);
  g_autofree char *second = ply_option_score_text(decision, next);
  ply_trace_reason(trace,
                   ngettext("Looking %d tick ahead, it scores %s on average, against %s going %s.",
                            "Looking %d ticks ahead, it scores %s on average, against %s going %s.",
                            depth),
                   depth, best, second, ply_move_phrase(next->move));
}

/* No reply is expected more than another, so its line ends with its own move. */
void ply_expectimax_trace_choice(const PlyDepthSearch *search) {
  PlyTrace *trace = search->trace;
  if (trace == NULL)
    return;
  ply_trace_step_about(trace, LINE_CHOOSE, PLY_NO_MOVE, -1);
  ply_trace_tree_rule(trace, _("A node takes the highest score below it where this player "
                               "moves next, and the mean where another does."));
  guint32 option = ply_trace_get_tree(trace) != NULL
                       ? ply_trace_find_child(trace, 0, search->decision->turn.move)
                       : 0;
  if (option != 0) {
    ply_trace_flag_line(trace, option);
    ply_trace_draw_line(trace, search->request->state, option);
    draw_replies(trace, search->request->state, option);
  }
  if (!ply_decision_explain_no_choice(search->decision, trace))
    explain(search->decision, search->depth, trace);
}
