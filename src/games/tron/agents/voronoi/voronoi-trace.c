/* Voronoi's pseudo-code, steps, drawings and sentences. */
#include "games/grid/shapes.h"
#include "games/tron/agents/tracing.h"
#include "games/tron/agents/voronoi/voronoi.h"

enum { LINE_OPTION, LINE_FATAL, LINE_START, LINE_RING, LINE_SCORE, LINE_CHOOSE };
const char *const ply_voronoi_code[] = {
    N_("for each option"),
    N_("  if it is fatal: score 0, skip it"),
    N_("  I step there; the others, anywhere"),
    N_("  all spread a ring; first come, owns"),
    N_("  none left: score mine − theirs"),
    N_("play the highest; first if tied"),
    NULL,
};
const char *const ply_voronoi_variables[] = {N_("ring"), N_("mine"), N_("theirs"), N_("tied"),
                                             NULL};

void ply_voronoi_trace_owner(PlyTrace *trace, const PlyGrid *grid, const PlyVoronoi *voronoi,
                             int cell) {
  ply_trace_owners(trace, ply_grid_shape(grid, cell, PLY_SHAPE_CELL, 0), voronoi->owners[cell]);
}

/* Begins a step on a clear board. The searches so far drew one shape for each of their nodes. */
static void start_afresh(PlyTrace *trace, const PlyDecision *decision, PlyMove option, int line) {
  ply_trace_step_about(trace, line, option, -1);
  for (guint shape = 0; shape < decision->nodes; shape++)
    ply_trace_erase(trace, shape);
}

void ply_voronoi_trace_option(PlyTrace *trace, const PlyDecision *decision,
                              const PlyOption *option) {
  if (trace == NULL)
    return;
  ply_trace_declare(trace, &ply_territories_layer);
  ply_trace_declare(trace, &ply_front_layer);
  ply_trace_declare(trace, &ply_arrivals_layer);
  start_afresh(trace, decision, option->move, option->fatal ? LINE_FATAL : LINE_OPTION);
}

static void trace_counts(PlyTrace *trace, PlyVoronoiCounts counts) {
  ply_trace_value(trace, "mine", counts.mine);
  ply_trace_value(trace, "theirs", counts.theirs);
  ply_trace_value(trace, "tied", counts.tied);
}

/* The queue lists the cells ring by ring, so the search can be traced once it is over. */
void ply_voronoi_trace_rings(const PlyVoronoi *voronoi, const PlyRequest *request,
                             const PlyOption *option) {
  PlyTrace *trace = request->trace;
  if (trace == NULL || option->fatal)
    return;
  PlyVoronoiCounts counts = {0};
  for (int i = 0, ring = 1; i < voronoi->n_reached; ring++) {
    ply_trace_step_about(trace, ring == 1 ? LINE_START : LINE_RING, option->move, ring);
    for (; i < voronoi->n_reached && voronoi->ring[voronoi->queue[i]] == ring; i++) {
      ply_voronoi_trace_owner(trace, ply_grid_of(request->state), voronoi, voronoi->queue[i]);
      ply_voronoi_tally(&counts, voronoi->owners[voronoi->queue[i]], request->seat);
    }
    ply_trace_value(trace, "ring", ring);
    trace_counts(trace, counts);
    ply_trace_score(trace, option->move, ply_voronoi_score(counts));
  }
  ply_trace_step(trace, LINE_SCORE);
  ply_trace_remark(trace, "%d − %d = %d", counts.mine, counts.theirs, ply_voronoi_score(counts));
}

static void explain(const PlyRequest *request, const PlyDecision *decision,
                    PlyVoronoiCounts counts) {
  if (ply_decision_explain_no_choice(decision, request->trace))
    return;
  if (ply_moves_count(ply_decision_ties(decision)) > 1) {
    g_autofree char *tied = ply_moves_phrase(ply_decision_ties(decision));
    g_autofree char *tie =
        g_strdup_printf(_("A tie: a score of %d going %s."), ply_voronoi_score(counts), tied);
    ply_tron_explain_tie(request, decision, tie);
    return;
  }
  const PlyOption *next = ply_decision_runner_up(decision);
  ply_trace_reason(
      request->trace,
      ngettext(
          "That way it is first to %d cell and beaten to %d: a score of %d, against %d going %s.",
          "That way it is first to %d cells and beaten to %d: a score of %d, against %d going %s.",
          counts.mine),
      counts.mine, counts.theirs, ply_voronoi_score(counts), (int)next->score,
      ply_move_phrase(next->move));
}

void ply_voronoi_trace_choice(PlyVoronoi *voronoi, const PlyRequest *request,
                              const PlyDecision *decision) {
  PlyTrace *trace = request->trace;
  if (trace == NULL)
    return;
  start_afresh(trace, decision, PLY_NO_MOVE, LINE_CHOOSE);
  const PlyGrid *grid = ply_grid_of(request->state);
  PlyVoronoiCounts counts =
      ply_voronoi_search(voronoi, grid, request->seat, PLY_MOVE_BIT(decision->turn.move));
  for (int i = 0; i < voronoi->n_reached; i++) {
    int cell = voronoi->queue[i];
    ply_voronoi_trace_owner(trace, grid, voronoi, cell);
    ply_grid_trace_number(trace, &ply_arrivals_layer, grid, cell, voronoi->ring[cell], PLY_NO_MOVE);
  }
  trace_counts(trace, counts);
  explain(request, decision, counts);
}
