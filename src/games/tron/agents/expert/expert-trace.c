#include "games/tron/agents/expert/expert-trace.h"

#include "base/text.h"
#include "games/tron/agents/tracing.h"

#include <math.h>

/* Of each trail; the chosen one is drawn whole on the board. */
#define TRAIL_NODES 8

enum { LINE_CHAMBERS, LINE_DEEPEN, LINE_SEARCH, LINE_ROOM, LINE_DETOURS, LINE_TRAIL, LINE_CHOOSE };
const char *const ply_expert_code[] = {
    N_("split territories into chambers"),   N_("if rivals are in reach, deepen:"),
    N_("  score each option by alpha-beta"), N_("else bound each option’s room"),
    N_("  and allow ever more detours:"),    N_("    seek each one’s longest trail"),
    N_("solved or spent: play the highest"), NULL,
};
const char *const ply_expert_variables[] = {N_("chambers"), N_("cuts"),     N_("depth"),
                                            N_("detours"),  N_("searched"), NULL};

static void trace_iteration(PlyTrace *trace, const PlyExpertSearch *search,
                            const PlyIteration *iteration) {
  gboolean is_alpha_beta = search->mode == PLY_EXPERT_ALPHA_BETA;
  if (iteration->level >= 0) {
    ply_trace_step_about(trace, is_alpha_beta ? LINE_DEEPEN : LINE_DETOURS, PLY_NO_MOVE,
                         iteration->level);
    ply_trace_value(trace, is_alpha_beta ? "depth" : "detours", iteration->level);
  }
  for (int i = 0; i < search->n_moves; i++) {
    g_autofree char *score = ply_text_score(iteration->scores[i]);
    ply_trace_step_about(trace,
                         is_alpha_beta          ? LINE_SEARCH
                         : iteration->level < 0 ? LINE_ROOM
                                                : LINE_TRAIL,
                         search->moves[i], iteration->level);
    ply_trace_remark(trace, "%s %s", ply_move_arrow(search->moves[i]), score);
    ply_trace_score(trace, search->moves[i], iteration->scores[i]);
  }
  ply_trace_value(trace, "searched", (double)iteration->nodes);
}

/* Adds a node, placed where its player's moves since the root lead. */
static guint32 add_node(const PlyRequest *request, PlyNode node) {
  const PlyGrid *grid = ply_grid_of(request->state);
  int cell = ply_grid_target(grid, node.seat, node.move);
  for (guint32 above = node.parent; above != 0;) {
    const PlyNode *step = ply_tree_node(ply_trace_get_tree(request->trace), above);
    cell = step->seat == node.seat ? ply_grid_next(grid, cell, step->move) : cell;
    above = step->parent;
  }
  node.own = NAN;
  node.x = ply_grid_x(grid, cell);
  node.y = ply_grid_y(grid, cell);
  node.flags |= node.flags & PLY_NODE_FATAL ? 0 : PLY_NODE_PLACED;
  guint32 added = ply_trace_node(request->trace, node);
  ply_trace_rescore(request->trace, added, node.score);
  return added;
}

/* The child of `node.parent` by `node.move`, which is added if the tree lacks it. */
static guint32 follow(const PlyRequest *request, PlyNode node) {
  guint32 child = ply_trace_find_child(request->trace, node.parent, node.move);
  return child != 0 ? child : add_node(request, node);
}

/* Both return the end of the option's line. */
static guint32 add_result(const PlyRequest *request, const PlyExpertSearch *search, int option) {
  const PlyAlphaBetaResult *result = &search->results[option];
  g_autofree guint32 *added = g_new(guint32, result->tree->len);
  for (guint i = 0; i < result->tree->len; i++) {
    PlyNode node = g_array_index(result->tree, PlyNode, i);
    node.parent = node.parent == PLY_NO_NODE ? 0 : added[node.parent];
    node.seat = search->seats[node.seat];
    added[i] = add_node(request, node);
  }
  guint32 end = 0;
  for (int i = 0; i < result->line.length; i++)
    end = follow(request, (PlyNode){.parent = end,
                                    .score = (float)result->score / PLY_POINT,
                                    .move = result->line.plies[i].move,
                                    .seat = search->seats[result->line.plies[i].head]});
  return end;
}

static guint32 add_trail(const PlyRequest *request, const PlyExpertSearch *search, int option) {
  const PlyTrail *trail = &search->trails[option];
  gboolean is_found = search->mode == PLY_EXPERT_TRAIL;
  PlyNode node = {.score = (float)ply_expert_search_last(search)->scores[option],
                  .move = trail->move,
                  .seat = request->seat,
                  .flags = !is_found          ? PLY_NODE_UPPER
                           : trail->is_proven ? 0
                                              : PLY_NODE_LOWER};
  node.parent = add_node(request, node);
  for (int i = 1; is_found && i < MIN(trail->length, TRAIL_NODES); i++) {
    node.move = trail->moves[i];
    node.parent = add_node(request, node);
  }
  return node.parent;
}

/* Returns the end of the chosen line. */
static guint32 add_tree(const PlyRequest *request, const PlyDecision *decision,
                        const PlyExpertSearch *search) {
  gboolean is_alpha_beta = search->mode == PLY_EXPERT_ALPHA_BETA;
  guint32 chosen = PLY_NO_NODE;
  for (int i = 0, safe = 0; i < decision->n_options; i++) {
    PlyMove move = decision->options[i].move;
    if (decision->options[i].fatal) {
      add_node(request, (PlyNode){0, NAN, NAN, 0, 0, move, request->seat, PLY_NODE_FATAL});
      continue;
    }
    guint32 end = (is_alpha_beta ? add_result : add_trail)(request, search, safe++);
    chosen = move == decision->turn.move ? end : chosen;
  }
  ply_trace_rescore(request->trace, 0, ply_expert_search_last(search)->scores[search->best]);
  ply_trace_tree_backup(request->trace, is_alpha_beta ? PLY_BACKUP_BEST : PLY_BACKUP_MAX);
  ply_trace_tree_rule(request->trace,
                      is_alpha_beta
                          ? _("The top of the deepest search, then each option’s best line: "
                              "this player takes the highest score, the others the lowest.")
                          : _("The start of each option’s longest trail, scored by its length."));
  return chosen;
}

static void explain_filling_tie(const PlyRequest *request, const PlyDecision *decision,
                                const PlyExpertSearch *search) {
  const PlyIteration *last = ply_expert_search_last(search);
  int cells = (int)last->scores[search->best];
  g_autofree char *tied = ply_moves_phrase(ply_decision_ties(decision));
  g_autofree char *tie =
      g_strdup_printf(search->mode == PLY_EXPERT_TRAIL
                          ? ngettext("A tie: it found a trail of %d cell going %s.",
                                     "A tie: it found a trail of %d cells going %s.", cells)
                          : ngettext("A tie: it could fill at most %d cell going %s.",
                                     "A tie: it could fill at most %d cells going %s.", cells),
                      cells, tied);
  gboolean walls_matter = FALSE;
  for (int i = 0; i < search->n_moves; i++)
    walls_matter |=
        last->scores[i] == cells && search->trails[i].exits != search->trails[search->best].exits;
  if (walls_matter)
    ply_trace_reason(request->trace, "%s %s", tie,
                     _("It takes the first that keeps closest to the walls."));
  else
    ply_tron_explain_tie(request, decision, tie);
}

static void explain_filling(const PlyRequest *request, const PlyDecision *decision,
                            const PlyExpertSearch *search) {
  if (ply_decision_explain_no_choice(decision, request->trace))
    return;
  if (ply_moves_count(ply_decision_ties(decision)) > 1) {
    explain_filling_tie(request, decision, search);
    return;
  }
  const PlyOption *next = ply_decision_runner_up(decision);
  ply_trace_reason(
      request->trace,
      search->mode == PLY_EXPERT_TRAIL
          ? _("Nobody can get in its way: it found a trail of %d cells, against %d going %s.")
          : _("Nobody can get in its way: it could fill at most %d cells, against %d going %s."),
      (int)ply_expert_search_last(search)->scores[search->best], (int)next->score,
      ply_move_phrase(next->move));
}

void ply_expert_trace(const PlyRequest *request, const PlyDecision *decision,
                      const PlyExpertSearch *search) {
  PlyTrace *trace = request->trace;
  const PlyGrid *grid = ply_grid_of(request->state);
  ply_trace_declare(trace, &ply_line_layer);
  ply_trace_step_about(trace, LINE_CHAMBERS, PLY_NO_MOVE, -1);
  ply_expert_trace_chambers(trace, grid, request->seat);
  for (guint i = 0; search != NULL && i < search->iterations->len; i++)
    trace_iteration(trace, search, &g_array_index(search->iterations, PlyIteration, i));
  ply_trace_step_about(trace, LINE_CHOOSE, PLY_NO_MOVE, -1);
  ply_trace_value(trace, "searched", (double)decision->nodes);
  if (search == NULL) {
    ply_decision_explain_no_choice(decision, trace);
    return;
  }

  guint32 end = add_tree(request, decision, search);
  ply_trace_flag_line(trace, end);
  if (search->mode == PLY_EXPERT_TRAIL) {
    const PlyTrail *trail = &search->trails[search->best];
    ply_grid_trace_path(trace, &ply_line_layer, grid, request->seat, trail->moves, trail->length,
                        ply_role_player(request->seat));
  } else {
    ply_trace_draw_line(trace, request->state, end);
  }
  if (search->mode == PLY_EXPERT_ALPHA_BETA)
    ply_explain_worst_case(request, decision,
                           (PlyForesight){ply_expert_search_last(search)->level,
                                          (double)ply_evaluate_win(request->state) / PLY_POINT / 2,
                                          end},
                           ply_tron_tie_rule(request, decision));
  else
    explain_filling(request, decision, search);
}
