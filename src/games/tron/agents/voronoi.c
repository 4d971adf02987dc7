/* Room counts only if nobody else gets there first. */
#include "games/grid/shapes.h"
#include "games/tron/agents/agents.h"
#include "games/tron/agents/show.h"

enum { LINE_OPTION, LINE_FATAL, LINE_START, LINE_RING, LINE_SCORE, LINE_CHOOSE };
static const char *const code[] = {
    N_("for each option"),
    N_("  if it is fatal: score 0, skip it"),
    N_("  I step there; the others, anywhere"),
    N_("  all spread a ring; first come, owns"),
    N_("  none left: score mine − theirs"),
    N_("play the highest; first if tied"),
    NULL,
};
static const char *const variables[] = {N_("ring"), N_("mine"), N_("theirs"), N_("tied"), NULL};

static const PlyLayer arrivals_layer = {"arrivals", N_("Arrivals"),
                                        N_("The ticks that the first player to get there needs"),
                                        PLY_ROLE_INK, TRUE};

static void show_share(PlyTrace *trace, PlyShare share) {
  ply_trace_value(trace, "mine", share.mine);
  ply_trace_value(trace, "theirs", share.theirs);
  ply_trace_value(trace, "tied", share.tied);
}

/* The queue lists the cells ring by ring, so it tells the story of its own search. */
static void show_rings(const PlyRequest *request, const PlyTerritory *territory, PlyMove move,
                       GArray *drawn) {
  PlyTrace *trace = request->trace;
  PlyShare share = {0};
  guint me = 1U << request->seat;
  for (int i = 0, ring = 1; i < territory->n_reached; ring++) {
    ply_trace_group(trace, move, ring);
    ply_trace_step(trace, ring == 1 ? LINE_START : LINE_RING);
    for (; i < territory->n_reached && territory->ring[territory->queue[i]] == ring; i++) {
      int cell = territory->queue[i];
      guint shape = ply_tron_show_owner(trace, ply_grid_of(request->state), territory, cell);
      g_array_append_val(drawn, shape);
      share.mine += territory->first[cell] == me;
      share.theirs += (territory->first[cell] & me) == 0;
    }
    share.tied = i - share.mine - share.theirs;
    ply_trace_value(trace, "ring", ring);
    show_share(trace, share);
    ply_trace_score(trace, move, ply_share_score(share));
  }
  ply_trace_step(trace, LINE_SCORE);
  ply_trace_remark(trace, "%d − %d = %d", share.mine, share.theirs, ply_share_score(share));
}

static void erase_all(PlyTrace *trace, GArray *drawn) {
  for (guint i = 0; i < drawn->len; i++)
    ply_trace_erase(trace, g_array_index(drawn, guint, i));
  g_array_set_size(drawn, 0);
}

static void show_division(PlyTrace *trace, const PlyGrid *grid, const PlyTerritory *territory) {
  for (int i = 0; i < territory->n_reached; i++) {
    int cell = territory->queue[i];
    char number[12];
    g_snprintf(number, sizeof number, "%d", territory->ring[cell]);
    PlyShape label = ply_grid_shape(grid, cell, PLY_SHAPE_NUMBER, PLY_ROLE_INK);
    label.text = number;
    ply_tron_show_owner(trace, grid, territory, cell);
    ply_trace_draw(trace, &arrivals_layer, &label);
  }
}

static void explain(const PlyRequest *request, const PlyDecision *decision, PlyShare share) {
  if (ply_decision_explain_no_choice(decision, request->trace))
    return;
  if (ply_moves_count(ply_decision_ties(decision)) > 1) {
    g_autofree char *tied = ply_moves_phrase(ply_decision_ties(decision));
    g_autofree char *tie =
        g_strdup_printf(_("A tie: a score of %d going %s."), ply_share_score(share), tied);
    ply_tron_explain_tie(request, decision, tie);
    return;
  }
  const PlyOption *next = ply_decision_runner_up(decision);
  ply_trace_reason(
      request->trace,
      ngettext(
          "That way it is first to %d cell and beaten to %d: a score of %d, against %d going %s.",
          "That way it is first to %d cells and beaten to %d: a score of %d, against %d going %s.",
          share.mine),
      share.mine, share.theirs, ply_share_score(share), (int)next->score,
      ply_move_phrase(next->move));
}

static void show_choice(const PlyRequest *request, const PlyDecision *decision,
                        PlyTerritory *territory) {
  const PlyGrid *grid = ply_grid_of(request->state);
  PlyShare share =
      ply_territory_divide(territory, grid, request->seat, PLY_MOVE_BIT(decision->turn.move));
  show_division(request->trace, grid, territory);
  show_share(request->trace, share);
  explain(request, decision, share);
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  const PlyGrid *grid = ply_grid_of(request->state);
  PlyTrace *trace = request->trace;
  g_autoptr(PlyTerritory) territory = ply_territory_new(grid);
  g_autoptr(GArray) drawn = g_array_new(FALSE, FALSE, sizeof(guint));
  ply_trace_declare(trace, &ply_tron_territories_layer);
  ply_trace_declare(trace, &ply_tron_front_layer);
  ply_trace_declare(trace, &arrivals_layer);

  for (int i = 0; i < decision->n_options; i++) {
    PlyOption *option = &decision->options[i];
    if (!ply_request_may_go_on(request, decision->nodes, error))
      return FALSE;
    ply_trace_group(trace, option->move, -1);
    ply_trace_step(trace, option->fatal ? LINE_FATAL : LINE_OPTION);
    erase_all(trace, drawn);
    option->score = 0;
    if (option->fatal)
      continue;
    PlyMoveSet step = PLY_MOVE_BIT(option->move);
    PlyShare share = trace != NULL ? ply_territory_divide(territory, grid, request->seat, step)
                                   : ply_territory_count(territory, grid, request->seat, step);
    option->score = ply_share_score(share);
    decision->nodes += ply_share_total(share);
    if (trace != NULL)
      show_rings(request, territory, option->move, drawn);
  }

  ply_trace_group(trace, PLY_NO_MOVE, -1);
  ply_trace_step(trace, LINE_CHOOSE);
  erase_all(trace, drawn);
  decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
  if (trace != NULL)
    show_choice(request, decision, territory);
  return TRUE;
}

const PlyAgent ply_voronoi_agent = {
    .name = "voronoi",
    .label = N_("Voronoi"),
    .summary =
        N_("Counts the cells that it reaches first, less those that an opponent reaches first"),
    .code = code,
    .variables = variables,
    .decide = decide,
};
