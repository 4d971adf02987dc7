/* The student backs a tree's values up from its leaves, and cuts the branches that are pruned. */
#include "teach/practice/practice-private.h"
#include "teach/practice/whole-tree.h"

typedef struct {
  PlyWholeTree *tree;
  /* The student's own, as last drawn. */
  PlyTrace *trace;
  PlyMoment *moment;
  PlyDiagram *diagram;
} GameTree;

static void clear_picture(GameTree *solution) {
  g_clear_pointer(&solution->diagram, ply_diagram_free);
  g_clear_pointer(&solution->moment, ply_moment_free);
  g_clear_pointer(&solution->trace, ply_trace_free);
}

static void free_solution(gpointer data) {
  GameTree *solution = data;
  clear_picture(solution);
  g_free(solution->tree);
  g_free(solution);
}

static gpointer solve(const PlyExplanation *explanation, GCancellable *cancellable,
                      GError **error) {
  if (!ply_whole_tree_suits(ply_trace_get_tree(explanation->trace)))
    return NULL;
  GameTree solution = {ply_whole_tree_new(explanation, cancellable)};
  return solution.tree != NULL ? g_memdup2(&solution, sizeof solution)
                               : ply_practice_too_large(error);
}

static const PlyWholeTree *tree_of(const PlyPractice *practice) {
  return ((const GameTree *)practice->solution)->tree;
}

gboolean ply_practice_may_cut(const PlyPractice *practice) {
  return practice->kind == PLY_PRACTICE_TREE && tree_of(practice)->asks_cuts;
}

/* The work so far. */

static gboolean is_filled(const PlyPractice *practice, int node) {
  for (guint i = 0; i < practice->answers->len; i++)
    if (ply_practice_answer_at(practice, i)->place == node &&
        !ply_practice_answer_at(practice, i)->is_cut)
      return TRUE;
  return ply_whole_is_leaf(tree_of(practice), node);
}

/* A cut takes a branch and those to its right, which are one run of nodes. */
static gboolean is_crossed_out(const PlyPractice *practice, int node) {
  const PlyWholeTree *tree = tree_of(practice);
  for (guint i = 0; i < practice->answers->len; i++) {
    const PlyPracticeAnswer *cut = ply_practice_answer_at(practice, i);
    if (cut->is_cut && node >= cut->place && node < tree->nodes[tree->nodes[cut->place].parent].end)
      return TRUE;
  }
  return tree->nodes[node].is_cut && !tree->asks_cuts;
}

/* What the search does first under `node`, or at it, that the student has not done. One who does
 * not know the cuts sees only nodes to fill in. */
static int first_undone(const PlyPractice *practice, int node, gboolean knows_cuts) {
  const PlyWholeTree *tree = tree_of(practice);
  if (is_crossed_out(practice, node))
    return PLY_NO_PLACE;
  if (knows_cuts && tree->nodes[node].is_cut)
    return node;
  PLY_FOR_WHOLE_CHILDREN (child, tree, node) {
    int undone = first_undone(practice, child, knows_cuts);
    if (undone != PLY_NO_PLACE)
      return undone;
  }
  return is_filled(practice, node) ? PLY_NO_PLACE : node;
}

static gboolean next(const PlyPractice *practice, PlyPracticeAnswer *answer) {
  int node = first_undone(practice, 0, TRUE);
  if (node == PLY_NO_PLACE)
    return FALSE;
  const PlyWholeNode *data = &tree_of(practice)->nodes[node];
  *answer = (PlyPracticeAnswer){node, data->node.score, data->is_cut};
  return TRUE;
}

static int rest(const PlyPractice *practice) {
  return first_undone(practice, 0, FALSE);
}

static double progress(const PlyPractice *practice) {
  const PlyWholeTree *tree = tree_of(practice);
  int n_inner = 0, n_done = 0;
  for (int node = 0; node < tree->count; node++)
    if (!ply_whole_is_leaf(tree, node)) {
      n_inner++;
      n_done += is_filled(practice, node) || is_crossed_out(practice, node);
    }
  return (double)n_done / n_inner;
}

int ply_game_tree_neighbour(const PlyPractice *practice, PlyMove way) {
  const PlyWholeTree *tree = tree_of(practice);
  int node = practice->cursor, step = ply_move_dx(way);
  if (way == PLY_UP)
    return tree->nodes[node].parent;
  if (way == PLY_DOWN)
    return ply_whole_is_leaf(tree, node) ? PLY_NO_PLACE : node + 1;
  for (int other = node + step; other >= 0 && other < tree->count; other += step)
    if (tree->nodes[other].depth == tree->nodes[node].depth)
      return other;
  return PLY_NO_PLACE;
}

/* Words. */

/* "↑ ←". */
static char *name_line(const PlyWholeTree *tree, int node) {
  GString *arrows = g_string_new(NULL);
  for (; node > 0; node = tree->nodes[node].parent)
    g_string_prepend(g_string_prepend(arrows, arrows->len > 0 ? "\u00A0" : ""),
                     ply_move_arrow(tree->nodes[node].node.move));
  return g_string_free(arrows, FALSE);
}

static char *explain_value(const PlyWholeTree *tree, int node) {
  PlyNodeRule backup = ply_whole_backup(tree, node);
  g_autoptr(GString) terms = g_string_new(NULL);
  int count = 0;
  PLY_FOR_WHOLE_CHILDREN (child, tree, node) {
    g_autofree char *term = ply_practice_number(tree->nodes[child].node.score);
    if (!tree->nodes[child].is_cut && !isnan(tree->nodes[child].node.score))
      /* Translators: what parts the numbers of a list, as in "min(0, 22, 6)". */
      g_string_append_printf(terms, "%s%s", count++ > 0 ? C_("numbers", ", ") : "", term);
  }
  g_autofree char *value = ply_practice_number(tree->nodes[node].node.score);
  const char *formats[] = {
      [PLY_RULE_MAX] = _("MAX takes the highest value: max(%s) = %s."),
      [PLY_RULE_MIN] = _("MIN takes the lowest value: min(%s) = %s."),
      [PLY_RULE_MEAN] = _("Chance takes the mean value: mean(%s) = %s."),
  };
  return g_strdup_printf(formats[backup], terms->str, value);
}

/* The first of the branches that go in the same cut as `node`, or as its ancestor. */
static int start_of_cut(const PlyWholeTree *tree, int node) {
  while (tree->nodes[tree->nodes[node].parent].is_cut)
    node = tree->nodes[node].parent;
  PLY_FOR_WHOLE_CHILDREN (child, tree, tree->nodes[node].parent) {
    if (tree->nodes[child].is_cut)
      return child;
  }
  return node;
}

static char *explain_cut(const PlyWholeTree *tree, int node) {
  int first = start_of_cut(tree, node);
  const PlyWholeNode *data = &tree->nodes[first];
  g_autofree char *line = name_line(tree, first);
  g_autofree char *alpha = ply_practice_number(data->before.alpha);
  g_autofree char *beta = ply_practice_number(data->before.beta);
  if (!(data->before.alpha >= data->before.beta))
    return g_strdup_printf(_("The player cuts the branch %s, and any to its right."), line);
  return g_strdup_printf(_("α = %s ≥ β = %s, so the branch %s is cut, with any to its right."),
                         alpha, beta, line);
}

static char *explain_no_cut(const PlyWholeTree *tree, int node) {
  const PlyWholeNode *data = &tree->nodes[node];
  g_autofree char *line = name_line(tree, node);
  g_autofree char *alpha = ply_practice_number(data->before.alpha);
  g_autofree char *beta = ply_practice_number(data->before.beta);
  if (node == data->parent + 1)
    return g_strdup(_("A node’s first branch is always searched."));
  if (!(data->before.alpha < data->before.beta))
    return g_strdup_printf(_("The player searches the branch %s."), line);
  return g_strdup_printf(_("When the branch %s comes up, α = %s < β = %s, so it is searched."),
                         line, alpha, beta);
}

static PlyPracticeMark say(char **comment, PlyPracticeMark mark, char *text) {
  *comment = text;
  return mark;
}

static PlyPracticeMark check_cut(const PlyWholeTree *tree, int node, char **comment) {
  if (node == 0)
    return say(comment, PLY_MARK_NONE, g_strdup(_("Choose a branch first.")));
  if (!tree->nodes[node].is_cut)
    return say(comment, PLY_MARK_WRONG, explain_no_cut(tree, node));
  return say(comment, node == start_of_cut(tree, node) ? PLY_MARK_RIGHT : PLY_MARK_WRONG,
             explain_cut(tree, node));
}

static PlyPracticeMark check(PlyPractice *practice, PlyPracticeAnswer answer, char **comment) {
  const PlyWholeTree *tree = tree_of(practice);
  int node = answer.place;
  if (is_crossed_out(practice, node))
    return say(comment, PLY_MARK_NONE, g_strdup(_("That branch is cut already.")));
  if (answer.is_cut)
    return check_cut(tree, node, comment);
  if (is_filled(practice, node))
    return say(comment, PLY_MARK_NONE, g_strdup(_("That node has its value already.")));
  if (isnan(answer.value))
    return say(comment, PLY_MARK_NONE, g_strdup(_("Type a number first.")));
  int undone = first_undone(practice, node, TRUE);
  if (tree->nodes[undone].is_cut)
    return say(comment, PLY_MARK_WRONG, explain_cut(tree, undone));
  if (undone != node)
    return say(comment, PLY_MARK_NONE, g_strdup(_("Fill in the nodes below it first.")));
  gboolean is_right = ply_practice_is_close(answer.value, tree->nodes[node].node.score);
  return say(comment, is_right ? PLY_MARK_RIGHT : PLY_MARK_WRONG, explain_value(tree, node));
}

/* Where the player prunes, some branches are cut but most are not. */
static double interest(const PlyPractice *practice) {
  const PlyWholeTree *tree = tree_of(practice);
  g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
  int n_options = 0, n_best = 0, n_cut = 0, n_leaves = 0;
  for (int node = 1; node < tree->count; node++) {
    const PlyWholeNode *data = &tree->nodes[node];
    n_options += data->depth == 1 && !ply_whole_is_leaf(tree, node);
    n_best += data->depth == 1 && data->node.score == tree->nodes[0].node.score;
    n_cut += data->is_cut;
    n_leaves += ply_whole_is_leaf(tree, node);
    if (isfinite(data->node.score))
      g_hash_table_add(values, GINT_TO_POINTER((int)data->node.score));
  }
  return (3.0 * (n_leaves <= 27) + 2 * (n_cut > 0 || !tree->asks_cuts) + (3 * n_cut <= n_leaves) +
          MIN(n_options, 3) + (n_best == 1) + (g_hash_table_size(values) >= 6)) /
         11;
}

static char *rule(const PlyPractice *practice) {
  const PlyWholeTree *tree = tree_of(practice);
  const char *backups[] = {
      [PLY_RULE_MAX] = _("Each node takes the highest value below it."),
      [PLY_RULE_MIN] = _("MAX takes the highest value below it, and MIN the lowest."),
      [PLY_RULE_MEAN] = _("MAX takes the highest value below it, and chance the mean, which you "
                          "may round to a tenth."),
  };
  GString *text = g_string_new(_("Work from left to right, and give each empty node its value."));
  g_string_append_printf(text, " %s", backups[tree->others]);
  if (tree->asks_cuts)
    g_string_append_printf(
        text, " %s",
        _("Keep track of α and β. As soon as α ≥ β at a node, cut the rest of "
          "its branches. It then takes its value from those that were searched."));
  if (tree->asks_cuts && tree->has_fresh_bounds)
    g_string_append_printf(
        text, " %s", _("This player starts each of the root’s moves with α = −∞ and β = +∞."));
  return g_string_free(text, FALSE);
}

static char *prompt(const PlyPractice *practice) {
  const PlyWholeTree *tree = tree_of(practice);
  int node = practice->cursor;
  g_autofree char *line = name_line(tree, node);
  g_autofree char *value = ply_practice_number(tree->nodes[node].node.score);
  if (is_crossed_out(practice, node))
    return g_strdup_printf(_("The branch %s is cut."), line);
  if (isnan(tree->nodes[node].node.score))
    return g_strdup_printf(_("The node after %s has no value."), line);
  if (is_filled(practice, node))
    return g_strdup_printf(_("The value after %s is %s."), line, value);
  return node == 0 ? g_strdup(_("What is the value of the root?"))
                   : g_strdup_printf(_("What is the value after %s?"), line);
}

static void ask(const PlyPractice *practice, GStrvBuilder *questions) {
  const PlyWholeTree *tree = tree_of(practice);
  ply_practice_add_question(questions, g_strdup(_("What is the value of the root?")),
                            explain_value(tree, 0));
  if (!tree->asks_cuts)
    return;
  GString *cuts = g_string_new(NULL);
  for (int node = 1; node < tree->count; node++)
    if (tree->nodes[node].is_cut && node == start_of_cut(tree, node)) {
      g_autofree char *why = explain_cut(tree, node);
      g_string_append_printf(cuts, "%s%s", cuts->len > 0 ? "\n" : "", why);
    }
  if (cuts->len == 0)
    g_string_assign(cuts, _("No branch is cut."));
  ply_practice_add_question(
      questions, g_strdup(_("Cross out the branches that are cut. What are α and β at each cut?")),
      g_string_free(cuts, FALSE));
}

/* The picture is a trace of its own, at a step that holds the student's work. A later step holds
 * the rest, so that every node has its full size from the start. */

static void trace_node(PlyTrace *trace, const PlyWholeTree *tree, int node) {
  const PlyWholeNode *data = &tree->nodes[node];
  if (data->is_cut) {
    ply_trace_flag(trace, node, PLY_NODE_PRUNED);
    return;
  }
  ply_trace_rescore(trace, node, data->node.score);
  ply_trace_flag(trace, node, data->node.flags & (PLY_NODE_UPPER | PLY_NODE_LOWER));
  if (tree->asks_cuts && !ply_whole_is_leaf(tree, node) && !isnan(data->after.alpha)) {
    ply_trace_node_value(trace, node, "alpha", data->after.alpha);
    ply_trace_node_value(trace, node, "beta", data->after.beta);
  }
}

static gboolean is_settled(const PlyPractice *practice, int node) {
  return tree_of(practice)->nodes[node].is_cut ? is_crossed_out(practice, node)
                                               : is_filled(practice, node);
}

static PlyTrace *trace_work(const PlyPractice *practice) {
  const PlyWholeTree *tree = tree_of(practice);
  PlyTrace *trace = ply_trace_new(practice->explanation->seat);
  ply_trace_tree_backup(trace, tree->others == PLY_RULE_MEAN ? PLY_BACKUP_CHANCE : PLY_BACKUP_BEST);
  ply_trace_step(trace, -1);
  for (int node = 1; node < tree->count; node++) {
    PlyNode bare = tree->nodes[node].node;
    bare.parent = tree->nodes[node].parent;
    bare.own = ply_whole_is_leaf(tree, node) ? bare.score : NAN;
    bare.flags &= PLY_NODE_PRIZE | (ply_whole_is_leaf(tree, node) ? PLY_NODE_FATAL : 0);
    ply_trace_node(trace, bare);
  }
  for (int node = 0; node < tree->count; node++) {
    if (is_settled(practice, node))
      trace_node(trace, tree, node);
    if (is_filled(practice, 0))
      ply_trace_flag(trace, node, tree->nodes[node].node.flags & PLY_NODE_BEST);
  }
  ply_trace_step(trace, -1);
  ply_trace_visit(trace, practice->cursor);
  ply_trace_step(trace, -1);
  for (int node = 0; node < tree->count; node++)
    if (!is_settled(practice, node))
      trace_node(trace, tree, node);
  return trace;
}

const PlyDiagram *ply_practice_diagram(const PlyPractice *practice) {
  if (practice->kind != PLY_PRACTICE_TREE)
    return NULL;
  GameTree *solution = practice->solution;
  clear_picture(solution);
  solution->trace = trace_work(practice);
  solution->moment = ply_moment_new(solution->trace, 1);
  solution->diagram = ply_diagram_new(ply_trace_get_tree(solution->trace));
  ply_diagram_set_moment(solution->diagram, solution->moment);
  return solution->diagram;
}

const PlyPracticeClass ply_game_tree_class = {solve,    free_solution, interest, check,  next,
                                              progress, rest,          rule,     prompt, ask};
