/* The pseudo-code, steps, tree and sentences of Monte Carlo tree search. */
#include "base/text.h"
#include "games/common/game-tree/tracing.h"
#include "games/common/mcts/mcts.h"
#include "games/common/mcts/playout-drawing.h"

#include <math.h>

enum { LINE_REPEAT, LINE_SELECT, LINE_EXPAND, LINE_PLAY_OUT, LINE_BACK_UP, LINE_CHOOSE };
const char *const ply_mcts_code[] = {
    N_("for each iteration"),
    N_("  select: follow the highest UCB"),
    N_("  expand: add one untried move"),
    N_("  play out: random moves to the end"),
    N_("  back up: count it along the path"),
    N_("play the most visited; first if tied"),
    NULL,
};
/* The last three are the values of the step's node, which a condition may name too. */
const char *const ply_mcts_variables[] = {N_("iteration"), N_("depth"), N_("ticks"), N_("result"),
                                          "visits",        "wins",      "ucb",       NULL};

static const PlyLayer visits_layer = {
    "visits", N_("Visits"),
    N_("The cells that its moves reach in the tree: the stronger, the more visits"),
    PLY_ROLE_CHOSEN};

struct PlyMctsTracer {
  PlyPlayoutDrawing *drawing;
  const PlyMctsNode *newest; /* the node that this iteration has got to */
};

void ply_mcts_tracer_free(PlyMctsTracer *tracer) {
  ply_playout_drawing_free(tracer->drawing);
  g_free(tracer);
}

static void show_counts(PlyTrace *trace, const PlyMctsNode *node) {
  ply_trace_node_value(trace, node->id, "visits", node->visits);
  ply_trace_node_value(trace, node->id, "wins", node->wins);
}

void ply_mcts_trace_start(PlyMcts *search) {
  PlyTrace *trace = search->request->trace;
  if (trace == NULL)
    return;
  search->tracer = g_new0(PlyMctsTracer, 1);
  search->tracer->drawing = ply_playout_drawing_new(&search->playout);
  if (search->request->state->game->is_grid) {
    ply_trace_declare(trace, &ply_line_layer);
    ply_trace_declare(trace, &visits_layer);
  }
  ply_trace_declare(trace, &ply_playout_layer);
  ply_trace_tree_backup(trace, PLY_BACKUP_PLAYOUTS);
  ply_trace_tree_rule(trace, _("A node’s score is its wins over its visits, for the player whose "
                               "move leads to it. A draw is half a win."));
  show_counts(trace, search->nodes);
  ply_trace_node_value(trace, 0, "ucb", NAN); /* the first values are those on show */
}

static void clear_iteration(PlyMctsTracer *tracer, PlyTrace *trace) {
  ply_playout_drawing_erase(tracer->drawing, trace);
  for (const PlyMctsNode *node = tracer->newest; node != NULL; node = node->parent)
    ply_trace_node_value(trace, node->id, "reward", NAN);
}

static int depth_of(const PlyMctsNode *node) {
  return node->parent != NULL ? depth_of(node->parent) + 1 : 0;
}

void ply_mcts_trace_select(const PlyMcts *search, const PlyMctsNode *leaf) {
  PlyTrace *trace = search->request->trace;
  if (trace == NULL)
    return;
  int iteration = search->nodes[0].visits + 1, depth = depth_of(leaf);
  ply_trace_step_about(trace, LINE_SELECT, PLY_NO_MOVE, iteration);
  clear_iteration(search->tracer, trace);
  search->tracer->newest = leaf;
  ply_trace_value(trace, "iteration", iteration);
  ply_trace_value(trace, "depth", depth);
  ply_trace_visit(trace, leaf->id);
  if (depth == 0)
    ply_trace_remark(trace, _("Select: the root"));
  else
    ply_trace_remark(trace, _("Select: by the highest UCB"));
}

void ply_mcts_trace_expand(const PlyMcts *search, PlyMctsNode *child, PlyMove move) {
  PlyTrace *trace = search->request->trace;
  if (trace == NULL)
    return;
  ply_trace_step(trace, LINE_EXPAND);
  if (child == NULL) {
    ply_trace_visit(trace, search->tracer->newest->id);
    ply_trace_remark(trace, _("Expand: play ends here"));
    return;
  }
  search->tracer->newest = child;
  child->id = ply_trace_game_child(trace, child->parent->id, &search->at, move, 0);
  show_counts(trace, child);
  ply_trace_value(trace, "depth", depth_of(child));
  ply_trace_remark(trace, _("Expand: player %d tries %s"), child->mover + 1, ply_move_arrow(move));
}

static void remark_on_playout(PlyTrace *trace, int player, double reward) {
  if (reward == 1)
    ply_trace_remark(trace, _("Play out: player %d wins"), player);
  else if (reward == 0)
    ply_trace_remark(trace, _("Play out: player %d loses"), player);
  else
    ply_trace_remark(trace, _("Play out: a draw"));
}

void ply_mcts_trace_playout(const PlyMcts *search, const PlyMctsNode *node, int ticks) {
  PlyTrace *trace = search->request->trace;
  if (trace == NULL)
    return;
  double reward = ply_playout_reward(search->state, search->at.me);
  ply_trace_step(trace, LINE_PLAY_OUT);
  ply_playout_drawing_show(search->tracer->drawing, search->state, trace);
  ply_trace_value(trace, "ticks", ticks);
  ply_trace_value(trace, "result", reward);
  ply_trace_node_value(trace, node->id, "reward", ply_playout_reward(search->state, node->mover));
  remark_on_playout(trace, search->at.me + 1, reward);
}

/* One more visit changes the UCB of all of a node's children. */
static void update_node(const PlyMcts *search, const PlyMctsNode *node) {
  PlyTrace *trace = search->request->trace;
  for (int i = 0; i < node->n_children; i++)
    ply_trace_node_value(trace, node->children[i]->id, "ucb",
                         ply_mcts_ucb(node->children[i], search->exploration));
  show_counts(trace, node);
  ply_trace_node_value(trace, node->id, "reward", ply_playout_reward(search->state, node->mover));
  ply_trace_rescore(trace, node->id, node->wins / node->visits);
}

void ply_mcts_trace_back_up(const PlyMcts *search, const PlyMctsNode *node) {
  PlyTrace *trace = search->request->trace;
  const PlyMctsNode *root = search->nodes;
  if (trace == NULL)
    return;
  g_autofree char *reward = ply_text_score(ply_playout_reward(search->state, root->mover));
  ply_trace_step(trace, LINE_BACK_UP);
  ply_trace_remark(trace, _("Back up: +%s for player %d"), reward, root->mover + 1);
  for (const PlyMctsNode *above = node; above != NULL; above = above->parent)
    update_node(search, above);
  for (int i = 0; i < root->n_children; i++)
    ply_trace_score(trace, root->moves[i], root->children[i]->visits);
  ply_trace_visit(trace, node->id);
}

/* Of a node that has children. The first wins a tie. */
static const PlyMctsNode *most_visited(const PlyMctsNode *node) {
  const PlyMctsNode *best = node->children[0];
  for (int i = 1; i < node->n_children; i++)
    best = node->children[i]->visits > best->visits ? node->children[i] : best;
  return best;
}

static void draw_visits(const PlyMcts *search, PlyTrace *trace) {
  const PlyState *state = search->request->state;
  int n_cells = state->width * state->height, most = 0;
  g_autofree int *visits = g_new0(int, n_cells);
  for (const PlyMctsNode *node = search->nodes + 1; node < search->nodes + search->n_nodes;
       node++) {
    const PlyNode *drawn = ply_tree_node(ply_trace_get_tree(trace), node->id);
    if (node->mover != search->at.me || !(drawn->flags & PLY_NODE_PLACED))
      continue;
    int *count = &visits[drawn->y * state->width + drawn->x];
    *count += node->visits;
    most = MAX(most, *count);
  }
  for (int cell = 0; cell < n_cells; cell++) {
    int x = cell % state->width, y = cell / state->width;
    if (visits[cell] > 0)
      ply_trace_draw(trace, &visits_layer,
                     &(PlyShape){PLY_SHAPE_CELL, PLY_ROLE_CHOSEN, .x = (float)x, .y = (float)y,
                                 .strength = (float)visits[cell] / (float)most});
  }
}

static void explain(const PlyMctsNode *root, const PlyDecision *decision, PlyTrace *trace) {
  const PlyMctsNode *best = most_visited(root);
  if (ply_moves_count(ply_decision_ties(decision)) > 1) {
    g_autofree char *tied = ply_moves_phrase(ply_decision_ties(decision));
    ply_trace_reason(
        trace,
        ngettext("A tie: %'d playout each going %s. It keeps the one that it tried first.",
                 "A tie: %'d playouts each going %s. It keeps the one that it tried first.",
                 best->visits),
        best->visits, tied);
    return;
  }
  const PlyOption *next = ply_decision_runner_up(decision);
  ply_trace_reason(trace,
                   ngettext("It tried that way most: %'d playout of %'d, worth %.0f%% of a win, "
                            "against %'d going %s.",
                            "It tried that way most: %'d playouts of %'d, worth %.0f%% of a win on "
                            "average, against %'d going %s.",
                            best->visits),
                   best->visits, root->visits, 100 * best->wins / best->visits, (int)next->score,
                   ply_move_phrase(next->move));
}

void ply_mcts_trace_choice(const PlyMcts *search, const PlyDecision *decision) {
  PlyTrace *trace = search->request->trace;
  if (trace == NULL)
    return;
  ply_trace_step_about(trace, LINE_CHOOSE, PLY_NO_MOVE, -1);
  clear_iteration(search->tracer, trace);
  ply_trace_visit(trace, 0);
  const PlyMctsNode *end = search->nodes;
  while (end->n_children > 0)
    end = most_visited(end);
  ply_trace_flag_line(trace, end->id);
  if (end->id != 0 && search->request->state->game->is_grid) {
    draw_visits(search, trace);
    ply_trace_draw_line(trace, search->request->state, end->id);
  }
  if (!ply_decision_explain_no_choice(decision, trace))
    explain(search->nodes, decision, trace);
}

static double value_at(const PlyNodeQuery *query, guint32 node, const char *name) {
  return ply_node_value_at(query->tree, query->moment, node,
                           ply_tree_find_column(query->tree, name));
}

char *ply_mcts_explain_node(const PlyNodeQuery *query, PlyTrace *trace) {
  const PlyNode *node = ply_tree_node(query->tree, query->node);
  int visits = (int)value_at(query, query->node, "visits");
  g_autofree char *wins = ply_text_score(value_at(query, query->node, "wins"));
  g_autofree char *mean = ply_text_score(query->score);
  ply_trace_reason(trace,
                   ngettext("Player %d won %s of the %'d playout through it.",
                            "Player %d won %s of the %'d playouts through it.", visits),
                   node->seat + 1, wins, visits);
  ply_trace_reason(trace, "%s UCB = %s + C × √((ln %d) / %d) = %.2f.", ply_trace_get_reason(trace),
                   mean, (int)value_at(query, node->parent, "visits"), visits,
                   value_at(query, query->node, "ucb"));
  return g_strdup_printf("%s / %d = %s", wins, visits, mean);
}
