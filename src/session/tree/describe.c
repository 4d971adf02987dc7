#include "session/tree/describe.h"

#include "base/text.h"
#include "session/tree/explorer.h"

#include <math.h>

/* A longer path loses its middle. */
#define MAX_ARROWS 36

/* NULL if `seat` makes no move on the way. */
static char *arrows_of(const PlyTree *tree, guint32 end, int seat) {
  g_autoptr(GArray) path = ply_tree_path(tree, end);
  GString *arrows = g_string_new(NULL);
  for (guint i = 0; i < path->len; i++) {
    const PlyNode *node = ply_tree_node(tree, g_array_index(path, guint32, i));
    gboolean is_shown = i < MAX_ARROWS / 2 || path->len - i <= MAX_ARROWS / 2;
    if (node->seat == seat && (is_shown || !g_str_has_suffix(arrows->str, "…")))
      ply_append_sentence(arrows, "%s", is_shown ? ply_move_arrow(node->move) : "…");
    if (node->seat == seat && (node->flags & PLY_NODE_FATAL))
      ply_append_sentence(arrows, "✕");
  }
  return g_string_free(arrows, arrows->len == 0);
}

char *ply_describe_path(const PlyTree *tree, guint32 node) {
  g_autoptr(GString) others = g_string_new(NULL);
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++) {
    g_autofree char *arrows = seat != tree->seat ? arrows_of(tree, node, seat) : NULL;
    if (arrows != NULL)
      g_string_append_printf(g_string_append(others, "  ·  "), _("Player %d: %s"), seat + 1,
                             arrows);
  }
  g_autofree char *own = arrows_of(tree, node, tree->seat);
  return g_strconcat(own != NULL ? own : "–", others->str, NULL);
}

/* The node that earned `score` by itself, on the best line below `node`. */
static guint32 source_below(const PlyDiagram *diagram, const PlyMoment *moment, guint32 node,
                            float score) {
  const PlyTree *tree = ply_diagram_tree(diagram);
  for (int i = 0; i < PLY_MAX_NODES_FOLLOWED; i++) {
    node = ply_diagram_neighbour(diagram, node, PLY_TOWARD_BEST_CHILD);
    if (node == PLY_NO_NODE || ply_node_score_at(tree, moment, node) != score)
      break;
    if (ply_tree_node(tree, node)->own == score)
      return node;
  }
  return PLY_NO_NODE;
}

static guint32 source_above(const PlyTree *tree, guint32 node, float score) {
  while (node != PLY_NO_NODE && ply_tree_node(tree, node)->own != score)
    node = ply_tree_node(tree, node)->parent;
  return node;
}

static void tell_source(GString *text, const PlyDiagram *diagram, const PlyMoment *moment,
                        guint32 node) {
  const PlyTree *tree = ply_diagram_tree(diagram);
  float score = ply_node_score_at(tree, moment, node);
  g_autofree char *number = ply_text_score(score);
  guint32 child = ply_diagram_neighbour(diagram, node, PLY_TOWARD_BEST_CHILD);
  guint32 below = source_below(diagram, moment, node, score);
  guint32 above = source_above(tree, node, score);
  guint32 source = above != PLY_NO_NODE ? above : below;
  g_autofree char *arrows = source != PLY_NO_NODE ? arrows_of(tree, source, tree->seat) : NULL;
  if (above == PLY_NO_NODE && child != PLY_NO_NODE &&
      ply_node_score_at(tree, moment, child) == score)
    ply_append_sentence(text, _("The %s rose from its child “%s”."), number,
                        ply_move_phrase(ply_tree_node(tree, child)->move));
  if (arrows != NULL && source == above)
    ply_append_sentence(text, _("The %s was earned earlier on its path, by %s."), number, arrows);
  else if (arrows != NULL && source != child)
    ply_append_sentence(text, _("It was earned by the line %s."), arrows);
}

/* Where the players alternate, a node's score comes from below, whatever it scored by itself.
 * FALSE if the tree is not of that kind there. */
static gboolean tell_backup(GString *text, const PlyTree *tree, guint32 node) {
  const PlyNode *parent = ply_tree_node(tree, node), *best = NULL;
  gboolean alternates = FALSE;
  for (guint32 i = 1; i < ply_tree_size(tree); i++) {
    const PlyNode *child = ply_tree_node(tree, i);
    float sign = child->seat == tree->seat ? 1 : -1;
    alternates |= sign < 0;
    if (child->parent == node && !isnan(child->score) &&
        !(child->flags & PLY_NODE_FATAL && child->score != parent->score) &&
        (best == NULL || sign * child->score > sign * best->score))
      best = child;
  }
  if (!alternates || best == NULL || tree->backup != PLY_BACKUP_BEST || isnan(parent->score) ||
      (best->score == parent->score && parent->own != parent->score))
    return FALSE;
  g_autofree char *score = ply_text_score_beside(best->score, parent->score);
  if (best->score == parent->score)
    ply_append_sentence(text, _("The %s rose from its child “%s”."), score,
                        ply_move_phrase(best->move));
  else
    ply_append_sentence(
        text,
        best->seat == tree->seat
            ? _("It differs from the highest score below it, %s, which minimax would take.")
            : _("It differs from the lowest score below it, %s, which minimax would take."),
        score);
  return TRUE;
}

static void tell_score(GString *text, const PlyDiagram *diagram, const PlyMoment *moment,
                       guint32 node) {
  const PlyNode *data = ply_tree_node(ply_diagram_tree(diagram), node);
  float score = ply_node_score_at(ply_diagram_tree(diagram), moment, node);
  guint bound = ply_node_flags_at(ply_diagram_tree(diagram), moment, node) &
                (PLY_NODE_UPPER | PLY_NODE_LOWER);
  g_autofree char *own = isnan(data->own) ? NULL : ply_text_score(data->own);
  gboolean has_children = ply_diagram_has_children(diagram, node);
  gboolean is_told =
      isnan(score) || (has_children && (moment == NULL || moment->step == PLY_STEP_END) &&
                       tell_backup(text, ply_diagram_tree(diagram), node));
  if (!is_told && (data->own == score || (own == NULL && !has_children))) {
    ply_append_sentence(text, "%s", _("That score is its own."));
  } else if (!is_told) {
    if (own != NULL)
      ply_append_sentence(text, _("By itself it scores %s."), own);
    tell_source(text, diagram, moment, node);
  }
  if (bound == PLY_NODE_UPPER)
    ply_append_sentence(text, "%s",
                        _("Part of its search was skipped, so its true score may be lower."));
  else if (bound == PLY_NODE_LOWER)
    ply_append_sentence(text, "%s",
                        _("Part of its search was skipped, so its true score may be higher."));
}

/* A branch is pruned because of its parent's bounds. */
static void tell_cut(GString *text, const PlyDiagram *diagram, const PlyMoment *moment,
                     guint32 node) {
  const PlyTree *tree = ply_diagram_tree(diagram);
  gboolean is_pruned = (ply_node_flags_at(tree, moment, node) & PLY_NODE_PRUNED) != 0;
  guint32 cutter = is_pruned ? ply_tree_node(tree, node)->parent : node;
  int columns[] = {ply_tree_find_column(tree, "alpha"), ply_tree_find_column(tree, "beta")};
  if (columns[0] < 0 || columns[1] < 0 || cutter == PLY_NO_NODE)
    return;
  double alpha = ply_node_value_at(tree, moment, cutter, columns[0]);
  double beta = ply_node_value_at(tree, moment, cutter, columns[1]);
  g_autofree char *low = ply_text_score_beside(alpha, beta);
  g_autofree char *high = ply_text_score_beside(beta, alpha);
  if (alpha >= beta && (is_pruned || ply_diagram_has_children(diagram, node)))
    ply_append_sentence(
        text,
        is_pruned ? _("At its parent α = %s has reached β = %s, so no other move there can matter.")
                  : _("Here α = %s has reached β = %s, so no other move can matter."),
        low, high);
}

static gboolean is_at_fault(const PlyTree *tree, const PlyMoment *moment, guint32 node) {
  return (moment == NULL || moment->step == PLY_STEP_END) && ply_tree_has_problem(tree, node);
}

char *ply_describe_problems(const PlyTree *tree, const PlyMoment *moment, guint32 node) {
  if (!is_at_fault(tree, moment, node))
    return NULL;
  GString *text = g_string_new(NULL);
  const PlyProblem *end = &g_array_index(tree->problems, PlyProblem, tree->problems->len);
  for (const PlyProblem *problem = ply_tree_problem_from(tree, node);
       problem < end && problem->node == node; problem++) {
    g_autofree char *sentence = ply_problem_describe(problem);
    ply_append_sentence(text, "%s", sentence);
  }
  if (tree->advice != NULL)
    ply_append_sentence(text, "%s", tree->advice);
  return g_string_free(text, FALSE);
}

char *ply_describe_node(const PlyExplanation *explanation, const PlyMoment *moment,
                        const PlyDiagram *diagram, guint32 node) {
  const PlyTree *tree = ply_diagram_tree(diagram);
  GString *text = g_string_new(NULL);
  g_autoptr(PlyState) future = ply_tree_future(tree, node, explanation->match->state);
  g_autofree char *fates = node != 0 && !tree->is_map ? ply_state_fates(future) : NULL;
  g_autofree char *reason =
      node != 0 ? ply_node_reason((PlyNodeRef){explanation->match, moment, node}) : NULL;
  if (fates != NULL)
    ply_append_sentence(text, "%s", fates);
  if (reason != NULL)
    ply_append_sentence(text, "%s", reason);
  if (is_at_fault(tree, moment, node))
    return g_string_free(text, FALSE);
  /* A mean rises from no one child, and the agent has just accounted for it. */
  gboolean has_risen = ply_diagram_has_children(diagram, node) &&
                       (tree->backup == PLY_BACKUP_BEST || tree->backup == PLY_BACKUP_MAX);
  if ((reason == NULL || has_risen) && tree->backup != PLY_BACKUP_PLAYOUTS && !tree->is_map)
    tell_score(text, diagram, moment, node);
  tell_cut(text, diagram, moment, node);
  return g_string_free(text, FALSE);
}

/* The last word on a line is the first note along it, or else how it ends. */
static void tell_line(GString *text, const PlyTree *tree, guint32 end) {
  g_autoptr(GArray) path = ply_tree_path(tree, end);
  const char *note = NULL;
  guint moves = 0;
  for (guint i = 0; i < path->len; i++) {
    guint32 node = g_array_index(path, guint32, i);
    moves += ply_tree_node(tree, node)->seat == tree->seat;
    note = note != NULL ? note : ply_tree_note(tree, node);
  }
  const PlyNode *last = ply_tree_node(tree, end);
  if (note != NULL)
    ply_append_sentence(text, _("The tree says: “%s”."), note);
  else if ((last->flags & PLY_NODE_FATAL) && last->seat == tree->seat && moves > 1)
    ply_append_sentence(text, _("Even its best line collides, at move %u."), moves);
}

static gboolean is_upper_bound(const PlyTree *tree, guint32 end) {
  g_autoptr(GArray) path = ply_tree_path(tree, end);
  guint flags = ply_tree_node(tree, g_array_index(path, guint32, 0))->flags;
  return (flags & (PLY_NODE_UPPER | PLY_NODE_LOWER)) == PLY_NODE_UPPER;
}

static void compare_scores(GString *text, const PlyOption *rival, const PlyOption *chosen,
                           gboolean is_bound) {
  g_autofree char *ours = ply_text_score_beside(rival->score, chosen->score);
  g_autofree char *theirs = ply_text_score_beside(chosen->score, rival->score);
  const char *move = ply_move_phrase(chosen->move);
  if (is_bound)
    ply_append_sentence(text, _("It scores %s at most, against %s for “%s”."), ours, theirs, move);
  else if (rival->score == chosen->score)
    ply_append_sentence(text, _("It ties with “%s” at %s, so only the tie-break is against it."),
                        move, theirs);
  else if (rival->score < chosen->score)
    ply_append_sentence(text, _("It scores %s, against %s for “%s”."), ours, theirs, move);
  else
    ply_append_sentence(text,
                        _("It scores %s, more than the %s of “%s”, but the score did not decide."),
                        ours, theirs, move);
}

char *ply_describe_rival(const PlyExplanation *explanation, const PlyMoment *moment, PlyMove rival,
                         guint32 end) {
  const PlyDecision *decision = &explanation->decision;
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  const PlyOption *option = ply_decision_option(decision, rival);
  const PlyOption *chosen = ply_decision_option(decision, decision->turn.move);
  if (moment->step != PLY_STEP_END)
    return g_strdup(_("The agent has yet to choose."));
  if (option == NULL || option == chosen)
    return g_strdup(_("This is the move that it plays. Pick another option to compare them."));
  GString *text = g_string_new(NULL);
  if (option->fatal)
    ply_append_sentence(text, "%s", _("It is fatal at once."));
  else if (isnan(option->score) || chosen == NULL || isnan(chosen->score))
    ply_append_sentence(
        text, "%s",
        _("It is not fatal, but it has no score to set against the choice. See the agent’s reason "
          "above."));
  else
    compare_scores(text, option, chosen, end != PLY_NO_NODE && is_upper_bound(tree, end));
  if (end != PLY_NO_NODE)
    tell_line(text, tree, end);
  return g_string_free(text, FALSE);
}
