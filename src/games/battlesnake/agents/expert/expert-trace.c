#include "games/battlesnake/agents/expert/expert-trace.h"

#include "games/battlesnake/agents/tracing.h"
#include "games/common/game-tree/tracing.h"

#include <math.h>

enum { LINE_DEEPEN, LINE_SEARCH, LINE_CHOOSE };
const char *const ply_battle_expert_code[] = {
    N_("look one tick further ahead:"),
    N_("  score each option by alpha-beta"),
    N_("solved or spent: play the highest"),
    NULL,
};
const char *const ply_battle_expert_variables[] = {N_("depth"), N_("searched"), NULL};

static void trace_iteration(PlyTrace *trace, const PlyBattleSearch *search, int depth) {
  const PlyDeepening *iteration = &search->iterations[depth - 1];
  ply_trace_step_about(trace, LINE_DEEPEN, PLY_NO_MOVE, depth);
  ply_trace_value(trace, "depth", depth);
  for (int i = 0; i < search->n_moves; i++) {
    PlyMove move = search->results[i].move;
    ply_trace_step_about(trace, LINE_SEARCH, move, depth);
    ply_trace_remark(trace, "%s %d", ply_move_arrow(move), iteration->scores[i]);
    ply_trace_score(trace, move, iteration->scores[i]);
  }
  ply_trace_value(trace, "searched", (double)iteration->nodes);
}

/* The board on which `seat` chooses the move that follows `node`. */
static PlyState *board_after(const PlyRequest *request, guint32 node, int seat) {
  const PlyTree *tree = ply_trace_get_tree(request->trace);
  while (seat != request->seat) {
    seat = ply_tree_node(tree, node)->seat;
    node = ply_tree_node(tree, node)->parent;
  }
  return node == 0 ? ply_state_copy(request->state) : ply_tree_future(tree, node, request->state);
}

static guint32 add_node(const PlyRequest *request, PlyNode node) {
  g_autoptr(PlyState) state = board_after(request, node.parent, node.seat);
  PlyGameNode at = {state, .seat = node.seat};
  guint32 added = ply_trace_game_child(request->trace, node.parent, &at, node.move, node.flags);
  ply_trace_rescore(request->trace, added, node.score);
  return added;
}

/* Adds the top of an option's search, and then its line, whose end it returns. */
static guint32 add_result(const PlyRequest *request, const PlyBattleSearch *search,
                          const PlyBattleResult *result) {
  g_autofree guint32 *added = g_new(guint32, result->tree->len);
  for (guint i = 0; i < result->tree->len; i++) {
    PlyNode node = g_array_index(result->tree, PlyNode, i);
    node.parent = node.parent == PLY_NO_NODE ? 0 : added[node.parent];
    node.seat = search->seats[node.seat];
    added[i] = add_node(request, node);
  }
  guint32 end = 0;
  for (int i = 0; i < result->line.length; i++) {
    PlyNode node = {end, NAN, (float)result->score, .move = result->line.steps[i].move,
                    .seat = search->seats[result->line.steps[i].snake]};
    guint32 child = ply_trace_find_child(request->trace, end, node.move);
    end = child != 0 ? child : add_node(request, node);
  }
  return end;
}

/* Returns the end of the chosen line. */
static guint32 add_tree(const PlyRequest *request, const PlyDecision *decision,
                        const PlyBattleSearch *search) {
  guint32 chosen = PLY_NO_NODE;
  for (int i = 0, safe = 0; i < decision->n_options; i++) {
    const PlyOption *option = &decision->options[i];
    guint32 end =
        option->fatal
            ? add_node(request, (PlyNode){0, NAN, NAN, .move = option->move, .seat = request->seat})
            : add_result(request, search, &search->results[safe++]);
    chosen = option->move == decision->turn.move ? end : chosen;
  }
  ply_trace_rescore(request->trace, 0, search->results[search->best].score);
  ply_trace_tree_backup(request->trace, PLY_BACKUP_BEST);
  /* An audit takes a tree with as many nodes as its search for the whole of that. */
  if (decision->nodes <= ply_tree_size(ply_trace_get_tree(request->trace)) &&
      (search->depth > 2 || ply_state_count_playing(request->state) > 2))
    ply_trace_cut_short(request->trace);
  ply_trace_tree_rule(request->trace,
                      _("The top of the deepest search, then each option’s best line: "
                        "this player takes the highest score, the others the lowest."));
  return chosen;
}

/* The search does not tell one rival's cells from another's, so several share one colour. */
static void draw_territory(PlyTrace *trace, const PlyTerrain *terrain,
                           const PlyBattleTerritory *territory) {
  for (int cell = 0; cell < terrain->nowhere; cell++) {
    gboolean is_mine = ply_cells_have(territory->cells[PLY_MINE], cell);
    gboolean is_theirs = ply_cells_have(territory->cells[PLY_THEIRS], cell);
    PlyShape tint = ply_battle_shape(terrain->battle, terrain->squares[cell].at, PLY_SHAPE_CELL,
                                     PLY_ROLE_NEUTRAL);
    if (is_theirs && !is_mine && terrain->n_snakes > 2)
      ply_trace_draw(trace, &ply_territories_layer, &tint);
    else if (is_mine || is_theirs)
      ply_trace_owners(trace, tint, is_mine << terrain->seats[0] | is_theirs << terrain->seats[1]);
  }
}

/* Draws the territories too. */
static PlyAppraisal appraise(PlyTrace *trace, const PlyState *state, int seat) {
  PlyBattlePosition position;
  PlyBattleTerritory territory;
  g_autoptr(PlyTerrain) terrain = ply_terrain_new(ply_battle_of(state), seat, &position);
  PlyAppraisal parts = ply_appraise(terrain, &position, &territory);
  draw_territory(trace, terrain, &territory);
  return parts;
}

static void explain(const PlyRequest *request, const PlyDecision *decision,
                    const PlyBattleSearch *search, guint32 end) {
  int score = search->results[search->best].score;
  gboolean is_gamble = score <= -PLY_BATTLE_DECIDED && score >= PLY_BATTLE_GAMBLE - PLY_BATTLE_WIN;
  if (is_gamble && search->n_moves > 1)
    ply_trace_reason(request->trace, _("At worst every move loses, but this one only to a "
                                       "head-to-head, which a rival may miss."));
  else
    ply_explain_worst_case(request, decision,
                           (PlyForesight){search->depth, PLY_BATTLE_DECIDED, end},
                           ply_battle_tie_rule(request, decision));
}

void ply_battle_expert_trace(const PlyRequest *request, const PlyDecision *decision,
                             const PlyBattleSearch *search) {
  PlyTrace *trace = request->trace;
  ply_trace_declare(trace, &ply_line_layer);
  ply_trace_declare(trace, &ply_territories_layer);
  ply_trace_declare(trace, &ply_front_layer);
  for (int depth = 1; depth <= search->depth; depth++)
    trace_iteration(trace, search, depth);
  ply_trace_step_about(trace, LINE_CHOOSE, PLY_NO_MOVE, -1);
  ply_trace_value(trace, "searched", (double)decision->nodes);
  if (search->n_moves == 0) {
    ply_decision_explain_no_choice(decision, trace);
    return;
  }
  guint32 end = add_tree(request, decision, search);
  g_autoptr(PlyState) future = ply_tree_future(ply_trace_get_tree(trace), end, request->state);
  ply_trace_flag_line(trace, end);
  ply_trace_draw_line(trace, request->state, end);
  if (ply_state_is_playing(future, request->seat))
    appraise(trace, future, request->seat);
  explain(request, decision, search, end);
}

static void append_term(GString *sum, int term) {
  g_string_append_printf(sum, " %s %d", term < 0 ? "−" : "+", ABS(term));
}

/* Only the end of a line has a sum. Any other leaf was searched further than the tree shows. */
char *ply_battle_expert_explain_node(const PlyNodeQuery *query, PlyTrace *trace) {
  if (!query->is_leaf || !ply_state_is_playing(query->future, query->tree->seat))
    return NULL;
  PlyAppraisal parts = appraise(trace, query->future, query->tree->seat);
  if (ply_appraisal_sum(parts) != query->score)
    return NULL;
  ply_trace_reason(trace,
                   _("From here it scores %d for room, %d for length, %d for food and health, and "
                     "%d for the number of its rivals."),
                   parts.room, parts.length, parts.food, parts.rivals);
  GString *sum = g_string_new(NULL);
  g_string_printf(sum, "%d", parts.room);
  append_term(sum, parts.length);
  append_term(sum, parts.food);
  append_term(sum, parts.rivals);
  g_string_append_printf(sum, " = %d", parts.room + parts.length + parts.food + parts.rivals);
  return g_string_free(sum, FALSE);
}
