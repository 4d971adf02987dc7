/* The steps, drawings and tree of a search to a depth. */
#include "base/text.h"
#include "games/common/game-tree/depth-search.h"
#include "games/common/game-tree/tracing.h"
#include "model/evaluation.h"

#include <math.h>

static const PlyLayer trial_layer = {"trial", N_("Moves being tried"),
                                     N_("While stepping: the moves that lead to this node"),
                                     PLY_ROLE_FOCUS};

void ply_depth_trace_layers(const PlyDepthSearch *search) {
  ply_trace_declare(search->trace, &ply_line_layer);
  for (const PlyLayer *const *layer = search->request->state->game->evaluation->layers;
       *layer != NULL; layer++)
    ply_trace_declare(search->trace, *layer);
  ply_trace_declare(search->trace, &trial_layer);
}

/* A step at a leaf belongs to the tick just played, and any other to the tick being chosen. */
void ply_depth_trace_step(const PlyDepthNode *node, int line) {
  const PlyDepthSearch *search = node->search;
  int tick = search->depth - node->depth + !ply_depth_is_leaf(node);
  ply_trace_step_about(search->trace, line, search->option, tick);
  ply_trace_value(search->trace, "tick", tick);
  if (isnan(node->alpha))
    return;
  ply_trace_value(search->trace, "alpha", node->alpha);
  ply_trace_value(search->trace, "beta", node->beta);
}

static void set_window(PlyDepthNode *node, double alpha, double beta) {
  node->alpha = alpha;
  node->beta = beta;
}

static void show_window(const PlyDepthNode *node) {
  if (!node->search->prunes || ply_depth_is_leaf(node))
    return;
  ply_trace_node_value(node->search->trace, node->id, "alpha", node->alpha);
  ply_trace_node_value(node->search->trace, node->id, "beta", node->beta);
}

void ply_depth_trace_start(PlyDepthNode *root, int line, double alpha, double beta) {
  if (root->search->trace == NULL)
    return;
  root->search->option = PLY_NO_MOVE;
  set_window(root, alpha, beta);
  ply_depth_trace_step(root, line);
  ply_trace_visit(root->search->trace, root->id);
  show_window(root);
}

void ply_depth_trace_try(PlyDepthNode *parent, PlyDepthNode *node, double alpha, double beta) {
  PlyDepthSearch *search = parent->search;
  if (search->trace == NULL)
    return;
  if (parent->level == 0)
    search->option = node->move;
  set_window(parent, alpha, beta);
  set_window(node, alpha, beta);
  ply_depth_trace_step(parent, ply_game_node_is_mine(&parent->at) ? search->lines->mine.try
                                                                  : search->lines->theirs.try);
  node->arrow = ply_trace_game_move(search->trace, &trial_layer, &parent->at, node->move);
  node->id = ply_trace_game_child(search->trace, parent->id, &parent->at, node->move, 0);
  show_window(node);
}

void ply_depth_trace_value(const PlyDepthNode *node, double value, PlyNodeFlags bound) {
  const PlyDepthLines *lines = node->search->lines;
  PlyTrace *trace = node->search->trace;
  if (trace == NULL)
    return;
  if (ply_depth_is_leaf(node)) {
    ply_depth_trace_step(node,
                         ply_game_node_is_over(&node->at) ? lines->game_over : lines->at_depth);
    ply_trace_value(trace, "value", value);
  } else if (bound != 0) {
    ply_trace_flag(trace, node->id, bound);
  }
  ply_trace_rescore(trace, node->id, value);
  ply_trace_erase(trace, node->arrow);
  if (node->level == 1)
    ply_trace_score(trace, node->move, value);
}

static void remark_on_best(const PlyDepthNode *node, double value, double best) {
  g_autofree char *former = ply_text_score(node->best);
  g_autofree char *child = ply_text_score(value);
  g_autofree char *result = ply_text_score(best);
  ply_trace_remark(node->search->trace, "%s(%s, %s) = %s",
                   ply_game_node_is_mine(&node->at) ? "max" : "min", former, child, result);
}

static void prune(const PlyDepthNode *node, int line) {
  PlyTrace *trace = node->search->trace;
  ply_depth_trace_step(node, line);
  ply_trace_remark(trace, "%d ≥ %d", (int)node->alpha, (int)node->beta);
  for (int i = node->n_tried; i < node->n_moves; i++)
    ply_trace_game_child(trace, node->id, &node->at, node->moves[i], PLY_NODE_PRUNED);
}

void ply_depth_trace_best(PlyDepthNode *node, double value, double best, double alpha,
                          double beta) {
  const PlyDepthLines *lines = node->search->lines;
  PlyTrace *trace = node->search->trace;
  if (trace == NULL)
    return;
  gboolean is_mine = ply_game_node_is_mine(&node->at);
  set_window(node, alpha, beta);
  ply_depth_trace_step(node, is_mine ? lines->mine.update : lines->theirs.update);
  ply_trace_value(trace, "value", best);
  if (node->n_tried++ > 0)
    remark_on_best(node, value, best);
  node->best = best;
  ply_trace_rescore(trace, node->id, best);
  show_window(node);
  if (alpha >= beta && node->n_tried < node->n_moves)
    prune(node, is_mine ? lines->mine.prune : lines->theirs.prune);
}

/* Each node comes after its parent, so one pass follows the exact value down from `node`. */
static guint32 end_of_line(const PlyTree *tree, guint32 node) {
  for (guint32 i = node; i < ply_tree_size(tree); i++) {
    const PlyNode *child = ply_tree_node(tree, i);
    if (child->parent == node && child->score == ply_tree_node(tree, node)->score &&
        !(child->flags & (PLY_NODE_UPPER | PLY_NODE_LOWER)))
      node = i;
  }
  return node;
}

/* Returns its end. If the tree had no room left for the option, the line starts from the root. */
static guint32 show_line(const PlyRequest *request, PlyMove move) {
  PlyTrace *trace = request->trace;
  const PlyTree *tree = ply_trace_get_tree(trace);
  guint32 end = end_of_line(tree, ply_trace_find_child(trace, 0, move));
  ply_trace_flag_line(trace, end);
  ply_trace_draw_line(trace, request->state, end);
  g_autoptr(PlyState) future = ply_tree_future(tree, end, request->state);
  g_free(future->game->evaluation->explain(future, request->seat, trace));
  return end;
}

void ply_depth_trace_choice(const PlyDepthSearch *search, const char *tie_rule) {
  const PlyRequest *request = search->request;
  PlyMove move = search->decision->turn.move;
  PlyTrace *trace = search->trace;
  ply_trace_step_about(trace, search->lines->choose, PLY_NO_MOVE, -1);
  guint32 end = ply_trace_get_tree(trace) != NULL ? show_line(request, move) : 0;
  ply_trace_rescore(trace, 0, ply_decision_option(search->decision, move)->score);
  ply_trace_tree_backup(trace, PLY_BACKUP_BEST);
  ply_trace_tree_rule(trace, _("A node takes the highest score below it where this player "
                               "moves next, and the lowest where another does."));
  ply_explain_worst_case(request, search->decision,
                         (PlyForesight){search->depth, ply_evaluation_win(request->state), end},
                         tie_rule);
}

static char *explain_end(const PlyNodeQuery *query, PlyTrace *trace) {
  int win = ply_evaluation_win(query->root), score = (int)query->score;
  if (score == 0) {
    ply_trace_reason(trace, _("A draw scores 0."));
    return g_strdup(_("a draw, 0"));
  }
  ply_trace_reason(trace,
                   score > 0
                       ? _("A win scores the board’s %d cells, plus the ticks left to search.")
                       : _("A loss costs the board’s %d cells, plus the ticks left to search."),
                   win);
  return g_strdup_printf(score > 0 ? "%d + %d = %d" : "-(%d + %d) = %d", win, ABS(score) - win,
                         score);
}

char *ply_depth_explain_leaf(const PlyNodeQuery *query, PlyTrace *trace) {
  const PlyEvaluation *evaluation = query->root->game->evaluation;
  int seat = query->tree->seat;
  if (!query->is_leaf)
    return NULL;
  if (!ply_state_is_playing(query->future, seat))
    return explain_end(query, trace);
  gpointer scratch = evaluation->new_scratch(query->future);
  int score = evaluation->score(query->future, seat, scratch);
  evaluation->free_scratch(scratch);
  /* In a tree that was cut short, a leaf may have been searched further. */
  return score == query->score ? evaluation->explain(query->future, seat, trace) : NULL;
}
