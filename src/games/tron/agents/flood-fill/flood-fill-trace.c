/* Flood-fill's pseudo-code, steps, drawings and sentences. */
#include "games/common/overlays.h"
#include "games/grid/shapes.h"
#include "games/tron/agents/flood-fill/flood-fill.h"
#include "games/tron/agents/tracing.h"

enum { LINE_OPTION, LINE_FATAL, LINE_START, LINE_TAKE, LINE_SPREAD, LINE_SCORE, LINE_CHOOSE };
const char *const ply_flood_fill_code[] = {
    N_("for each option"),
    N_("  if it is fatal: score 0, skip it"),
    N_("  put its cell in the queue"),
    N_("  take the oldest cell, count it"),
    N_("    queue its new free neighbours"),
    N_("  queue empty: score the count"),
    N_("play the highest; first if tied"),
    NULL,
};
const char *const ply_flood_fill_variables[] = {N_("count"), N_("ring"), N_("queued"), NULL};

static const PlyLayer distances_layer = {
    "distances", N_("Distances"), N_("The steps from the option’s cell, which are the rings"),
    PLY_ROLE_INK, TRUE};

void ply_flood_fill_trace_option(PlyFloodFill *flood, PlyOption *option) {
  flood->option = option;
  if (!option->fatal && option->role == PLY_ROLE_NEUTRAL)
    option->role = ply_role_region(flood->n_regions++);
  ply_trace_declare(flood->trace, &ply_regions_layer);
  ply_trace_declare(flood->trace, &distances_layer);
  ply_trace_step_about(flood->trace, option->fatal ? LINE_FATAL : LINE_OPTION, option->move, -1);
}

void ply_flood_fill_trace_queued(PlyFloodFill *flood, int cell) {
  if (flood->trace == NULL || flood->n_traced == flood->back)
    return;
  const PlyGrid *grid = flood->grid;
  ply_trace_step(flood->trace, flood->n_traced == 0 ? LINE_START : LINE_SPREAD);
  ply_grid_trace_focus(flood->trace, grid, cell);
  while (flood->n_traced < flood->back) {
    int queued = flood->queue[flood->n_traced++];
    ply_trace_enqueue(flood->trace, ply_grid_x(grid, queued), ply_grid_y(grid, queued));
  }
  ply_trace_value(flood->trace, "queued", flood->back - flood->front);
}

static void show_distance(const PlyFloodFill *flood, int cell, int distance) {
  PlyFloodMark *mark = &flood->marks[cell];
  ply_trace_erase(flood->trace, mark->number - 1);
  mark->distance = distance;
  mark->number = 1 + ply_grid_trace_number(flood->trace, &distances_layer, flood->grid, cell,
                                           distance, PLY_NO_MOVE);
}

/* Options that share a region show one region: the newest flood's numbers replace the last. */
void ply_flood_fill_trace_taken(const PlyFloodFill *flood, int cell, int count) {
  if (flood->trace == NULL)
    return;
  const PlyGrid *grid = flood->grid;
  int distance = flood->ring[cell] - 1;
  PlyShape tint = ply_grid_shape(grid, cell, PLY_SHAPE_CELL, flood->option->role);
  tint.strength = ply_region_strength(&grid->state, distance);

  ply_trace_step_about(flood->trace, LINE_TAKE, flood->option->move, distance);
  ply_trace_dequeue(flood->trace, (int)tint.x, (int)tint.y);
  ply_trace_focus(flood->trace, (int)tint.x, (int)tint.y);
  ply_trace_value(flood->trace, "count", count);
  ply_trace_value(flood->trace, "ring", distance);
  ply_trace_value(flood->trace, "queued", flood->back - flood->front);
  ply_trace_score(flood->trace, flood->option->move, count);
  if (flood->marks[cell].number == 0) {
    ply_trace_draw(flood->trace, &ply_regions_layer, &tint);
    flood->marks[cell].first_distance = distance;
  }
  show_distance(flood, cell, distance);
}

/* The later options that lead into the region just flooded take its colour. */
void ply_flood_fill_trace_score(const PlyFloodFill *flood, PlyDecision *decision) {
  if (flood->option->fatal)
    return;
  for (int i = 0; i < decision->n_options; i++)
    if (flood->ring[ply_grid_target(flood->grid, flood->seat, decision->options[i].move)] != 0)
      decision->options[i].role = flood->option->role;
  ply_trace_step(flood->trace, LINE_SCORE);
  ply_trace_remark(flood->trace, "%s %d", ply_move_arrow(flood->option->move), flood->back);
}

/* Options that share a region tie, and the first of them is played: so its numbers come back. */
void ply_flood_fill_trace_play(const PlyFloodFill *flood) {
  if (flood->trace == NULL)
    return;
  ply_trace_step_about(flood->trace, LINE_CHOOSE, PLY_NO_MOVE, -1);
  for (int cell = 0; cell < (int)ply_grid_n_cells(flood->grid); cell++)
    if (flood->marks[cell].distance != flood->marks[cell].first_distance)
      show_distance(flood, cell, flood->marks[cell].first_distance);
}

static void explain(const PlyRequest *request, const PlyDecision *decision) {
  PlyTrace *trace = request->trace;
  const PlyOption *chosen = ply_decision_option(decision, decision->turn.move);
  int count = (int)chosen->score;
  if (ply_decision_explain_no_choice(decision, trace))
    return;
  if (ply_moves_count(ply_decision_ties(decision)) == 1) {
    const PlyOption *next = ply_decision_runner_up(decision);
    ply_trace_reason(trace, _("It has the most room that way: %d free cells, against %d going %s."),
                     count, (int)next->score, ply_move_phrase(next->move));
    return;
  }
  g_autofree char *tied = ply_moves_phrase(ply_decision_ties(decision));
  g_autofree char *tie = g_strdup_printf(
      ngettext("A tie: %d free cell going %s.", "A tie: %d free cells going %s.", count), count,
      tied);
  ply_tron_explain_tie(request, decision, tie);
}

void ply_flood_fill_trace_choice(const PlyRequest *request, PlyDecision *decision) {
  PlyRole former = ply_decision_colour_choice(decision);
  if (request->trace == NULL)
    return;
  ply_trace_swap_roles(request->trace, 0, G_MAXUINT, former, PLY_ROLE_REGION);
  explain(request, decision);
}
