/* Minimax's pseudo-code, steps, drawings and tree. */
#include "games/tron/agents/minimax/minimax.h"
#include "games/tron/agents/tracing.h"

#include <math.h>

enum {
  LINE_OPTION,
  LINE_FATAL,
  LINE_TRY,
  LINE_END,
  LINE_LEAF,
  LINE_MINE,
  LINE_THEIRS,
  LINE_PRUNE,
  LINE_CHOOSE
};
const char *const ply_minimax_code[] = {
    N_("for each option"),
    N_("  if it is fatal: score 0, skip it"),
    N_("  try a move, player by player"),
    N_("    game over: win, draw or loss"),
    N_("    at depth: Voronoi score"),
    N_("    my move: keep the max, raise α"),
    N_("    theirs: keep the min, lower β"),
    N_("    if α ≥ β: prune the other moves"),
    N_("play the highest; first if tied"),
    NULL,
};
const char *const ply_minimax_variables[] = {N_("tick"), N_("value"), N_("alpha"), N_("beta"),
                                             NULL};

static const PlyLayer trial_layer = {"trial", N_("Moves being tried"),
                                     N_("While stepping: the moves that lead to this node"),
                                     PLY_ROLE_FOCUS};

static gboolean is_leaf(const PlyMinimaxNode *node) {
  return node->is_game_over || node->depth == 0;
}

/* The search stands for infinity with a number that no score reaches. */
static double bound_of(const PlyMinimax *search, int bound) {
  int infinity = ply_minimax_win(search->request->state) + search->depth;
  return -infinity < bound && bound < infinity ? bound : copysign(INFINITY, bound);
}

static void give_bounds(const PlyMinimaxNode *node, int alpha, int beta) {
  ply_trace_node_value(node->search->trace, node->id, "alpha", bound_of(node->search, alpha));
  ply_trace_node_value(node->search->trace, node->id, "beta", bound_of(node->search, beta));
}

/* A step at a leaf belongs to the tick just played, and any other to the tick being chosen. */
static void add_step(const PlyMinimaxNode *node, int line, int alpha, int beta) {
  const PlyMinimax *search = node->search;
  int tick = search->depth - node->depth + !is_leaf(node);
  ply_trace_step_about(search->trace, line, search->option, tick);
  ply_trace_value(search->trace, "tick", tick);
  ply_trace_value(search->trace, "alpha", bound_of(search, alpha));
  ply_trace_value(search->trace, "beta", bound_of(search, beta));
}

static guint32 add_child(const PlyMinimaxNode *parent, PlyMove move, PlyNodeFlags flags) {
  const PlyGrid *grid = ply_grid_of(parent->state);
  int cell = ply_grid_target(grid, parent->seat, move);
  flags |= ply_grid_is_free(grid, cell) ? PLY_NODE_PLACED : PLY_NODE_FATAL;
  return ply_trace_node(parent->search->trace,
                        (PlyNode){parent->id, NAN, NAN, ply_grid_x(grid, cell),
                                  ply_grid_y(grid, cell), move, parent->seat, flags});
}

void ply_minimax_trace_option(const PlyMinimaxNode *root, const PlyOption *option) {
  PlyTrace *trace = root->search->trace;
  if (trace == NULL)
    return;
  root->search->option = option->move;
  ply_trace_declare(trace, &ply_tron_line_layer);
  ply_trace_declare(trace, &ply_voronoi_territories_layer);
  ply_trace_declare(trace, &ply_voronoi_front_layer);
  ply_trace_declare(trace, &trial_layer);
  ply_trace_step_about(trace, option->fatal ? LINE_FATAL : LINE_OPTION, option->move, -1);
  if (option->fatal)
    add_child(root, option->move, 0);
}

void ply_minimax_trace_try(const PlyMinimaxNode *parent, PlyMove move, PlyMinimaxNode *node,
                           int alpha, int beta) {
  PlyTrace *trace = parent->search->trace;
  if (trace == NULL)
    return;
  const PlyPoint ends[] = {ply_grid_locate(parent->state, parent->seat, PLY_NO_MOVE),
                           ply_grid_locate(parent->state, parent->seat, move)};
  add_step(parent, LINE_TRY, alpha, beta);
  PlyShape path = ply_shape_path(ply_role_player(parent->seat), PLY_STYLE_ARROW, 0, ends, 2);
  node->arrow = ply_trace_draw(trace, &trial_layer, &path);
  node->id = add_child(parent, move, 0);
  node->n_tried = 0;
  if (node->search->prunes && !is_leaf(node))
    give_bounds(node, alpha, beta);
}

void ply_minimax_trace_best(PlyMinimaxNode *node, int value, int best, int alpha, int beta) {
  PlyTrace *trace = node->search->trace;
  if (trace == NULL)
    return;
  add_step(node, node->is_my_move ? LINE_MINE : LINE_THEIRS, alpha, beta);
  ply_trace_value(trace, "value", best);
  if (node->n_tried++ > 0)
    ply_trace_remark(trace, "%s(%d, %d) = %d", node->is_my_move ? "max" : "min", node->best, value,
                     best);
  node->best = best;
  ply_trace_rescore(trace, node->id, best);
  if (node->search->prunes)
    give_bounds(node, alpha, beta);
  if (alpha < beta || node->n_tried == node->n_moves)
    return;
  add_step(node, LINE_PRUNE, alpha, beta);
  ply_trace_remark(trace, "%d ≥ %d", alpha, beta);
  for (int i = node->n_tried; i < node->n_moves; i++)
    add_child(node, node->moves[i], PLY_NODE_PRUNED);
}

static void raise_to_root(PlyTrace *trace, guint32 node, int value) {
  const PlyTree *tree = ply_trace_get_tree(trace);
  if (ply_tree_node(tree, node)->parent == 0)
    ply_trace_rescore(trace, 0, fmax(ply_tree_node(tree, 0)->score, value));
}

void ply_minimax_trace_value(const PlyMinimaxNode *node, int value, int alpha, int beta) {
  PlyTrace *trace = node->search->trace;
  if (trace == NULL)
    return;
  if (is_leaf(node)) {
    add_step(node, node->is_game_over ? LINE_END : LINE_LEAF, alpha, beta);
    ply_trace_value(trace, "value", value);
  } else if (value <= alpha || value >= beta) {
    /* Outside the window that it was given, moves may have been skipped: this is only a bound. */
    ply_trace_flag(trace, node->id, value <= alpha ? PLY_NODE_UPPER : PLY_NODE_LOWER);
  }
  if (node->id != PLY_NO_NODE)
    raise_to_root(trace, node->id, value);
  ply_trace_rescore(trace, node->id, value);
  ply_trace_erase(trace, node->arrow);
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

static PlyVoronoiCounts draw_territories(PlyTrace *trace, PlyVoronoi *voronoi,
                                         const PlyState *state, int seat) {
  PlyVoronoiCounts counts = ply_voronoi_search(voronoi, ply_grid_of(state), seat, PLY_DIRECTIONS);
  for (int i = 0; i < voronoi->n_reached; i++)
    ply_voronoi_trace_owner(trace, ply_grid_of(state), voronoi, voronoi->queue[i]);
  return counts;
}

static char *explain_end(const PlyNodeQuery *query, PlyTrace *trace) {
  int win = ply_minimax_win(query->root), score = (int)query->score;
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

char *ply_minimax_explain_node(const PlyNodeQuery *query, PlyTrace *trace) {
  int seat = query->tree->seat;
  if (!query->is_leaf)
    return NULL;
  if (!ply_state_is_playing(query->future, seat))
    return explain_end(query, trace);
  g_autoptr(PlyVoronoi) voronoi = ply_voronoi_new(ply_grid_of(query->future));
  PlyVoronoiCounts counts = draw_territories(trace, voronoi, query->future, seat);
  /* In a tree that was cut short, a leaf may have been searched further. */
  if (ply_voronoi_score(counts) != query->score)
    return NULL;
  ply_trace_reason(trace,
                   ngettext("From here it is first to %d cell, and beaten to %d.",
                            "From here it is first to %d cells, and beaten to %d.", counts.mine),
                   counts.mine, counts.theirs);
  return g_strdup_printf("%d − %d = %d", counts.mine, counts.theirs, ply_voronoi_score(counts));
}

/* The line that it expects, and the territories at its end, which are what it scored. If the tree
 * had no room left for the option, the line starts from the root. */
void ply_minimax_trace_choice(const PlyMinimax *search, const PlyDecision *decision) {
  const PlyRequest *request = search->request;
  PlyTrace *trace = search->trace;
  if (trace == NULL)
    return;
  ply_trace_step_about(trace, LINE_CHOOSE, PLY_NO_MOVE, -1);
  const PlyTree *tree = ply_trace_get_tree(trace);
  guint32 end = end_of_line(tree, ply_tron_find_child(trace, 0, decision->turn.move));
  ply_trace_flag_line(trace, end);
  ply_tron_trace_line(trace, ply_grid_of(request->state), end);
  g_autoptr(PlyState) future = ply_tree_future(tree, end, request->state);
  draw_territories(trace, search->voronoi, future, request->seat);
  ply_trace_rescore(trace, 0, ply_decision_option(decision, decision->turn.move)->score);
  ply_trace_tree_rule(trace, _("A node takes the highest score below it where this player "
                               "moves next, and the lowest where another does."));
  ply_tron_explain_search(request, decision, search->depth, ply_minimax_win(request->state), end);
}
