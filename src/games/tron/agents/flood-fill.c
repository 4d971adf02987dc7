/* The classic Tron agent: go where there is the most room. */
#include "games/grid/shapes.h"
#include "games/tron/agents/agents.h"
#include "games/tron/agents/show.h"

enum { LINE_OPTION, LINE_FATAL, LINE_START, LINE_TAKE, LINE_SPREAD, LINE_SCORE, LINE_CHOOSE };
static const char *const code[] = {
    N_("for each option"),
    N_("  if it is fatal: score 0, skip it"),
    N_("  put its cell in the queue"),
    N_("  take the oldest cell, count it"),
    N_("    queue its new free neighbours"),
    N_("  queue empty: score the count"),
    N_("play the highest; first if tied"),
    NULL,
};
static const char *const variables[] = {N_("count"), N_("ring"), N_("queued"), NULL};

static const PlyLayer regions_layer = {
    "regions", N_("Regions"), N_("The cells that each option can reach, paler with distance"),
    PLY_ROLE_REGION};
static const PlyLayer distances_layer = {
    "distances", N_("Distances"), N_("The steps from the option’s cell, which are the rings"),
    PLY_ROLE_INK, TRUE};

typedef struct {
  const PlyGrid *grid;
  PlyTrace *trace;
  PlyOption *option;
  int *queue; /* every cell found, in order; those from `front` on still wait */
  int *ring;  /* by cell: 0 until it is found, then 1 + its distance */
  int front, back;
  guint *drawn; /* two by cell: 1 + the shapes that show it, or 0; NULL with no trace */
} Flood;

/* Options that share a region show one region: the newest flood replaces the last. */
static void show_counted(const Flood *flood, int cell) {
  const PlyGrid *grid = flood->grid;
  int distance = flood->ring[cell] - 1;
  char number[12];
  g_snprintf(number, sizeof number, "%d", distance);
  PlyShape tint = ply_grid_shape(grid, cell, PLY_SHAPE_CELL, flood->option->role);
  PlyShape label = ply_grid_shape(grid, cell, PLY_SHAPE_NUMBER, PLY_ROLE_INK);
  float half_way = (float)(grid->state.width + grid->state.height) / 3;
  tint.strength = half_way / (half_way + (float)distance);
  label.text = number;

  ply_trace_group(flood->trace, flood->option->move, distance);
  ply_trace_step(flood->trace, LINE_TAKE);
  ply_trace_dequeue(flood->trace, (int)tint.x, (int)tint.y);
  ply_trace_focus(flood->trace, (int)tint.x, (int)tint.y);
  ply_trace_value(flood->trace, "count", flood->front);
  ply_trace_value(flood->trace, "ring", distance);
  ply_trace_value(flood->trace, "queued", flood->back - flood->front);
  ply_trace_score(flood->trace, flood->option->move, flood->front);
  guint *drawn = &flood->drawn[2 * cell];
  if (drawn[0] == 0)
    drawn[0] = 1 + ply_trace_draw(flood->trace, &regions_layer, &tint);
  ply_trace_erase(flood->trace, drawn[1] - 1);
  drawn[1] = 1 + ply_trace_draw(flood->trace, &distances_layer, &label);
}

static void show_queued(const Flood *flood, int line, int cell, int first_new) {
  const PlyGrid *grid = flood->grid;
  if (flood->trace == NULL || first_new == flood->back)
    return;
  ply_trace_step(flood->trace, line);
  ply_trace_focus(flood->trace, ply_grid_x(grid, cell), ply_grid_y(grid, cell));
  for (int i = first_new; i < flood->back; i++)
    ply_trace_enqueue(flood->trace, ply_grid_x(grid, flood->queue[i]),
                      ply_grid_y(grid, flood->queue[i]));
  ply_trace_value(flood->trace, "queued", flood->back - flood->front);
}

static void find(Flood *flood, int cell, int ring) {
  flood->ring[cell] = ring;
  flood->queue[flood->back++] = cell;
}

/* A breadth-first search: the number of free cells that `start` can reach, itself included. */
static int count_region(Flood *flood, int start) {
  memset(flood->ring, 0, ply_grid_n_cells(flood->grid) * sizeof *flood->ring);
  flood->front = flood->back = 0;
  find(flood, start, 1);
  show_queued(flood, LINE_START, start, 0);
  while (flood->front < flood->back) {
    int cell = flood->queue[flood->front++];
    int first_new = flood->back;
    if (flood->trace != NULL)
      show_counted(flood, cell);
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int next = ply_grid_next(flood->grid, cell, move);
      if (ply_grid_is_free(flood->grid, next) && flood->ring[next] == 0)
        find(flood, next, flood->ring[cell] + 1);
    }
    show_queued(flood, LINE_SPREAD, cell, first_new);
  }
  return flood->back;
}

/* Gives the region just flooded to the later options that lead into it. */
static void share_colour(const Flood *flood, PlyDecision *decision, int seat) {
  for (int i = 0; i < decision->n_options; i++)
    if (flood->ring[ply_grid_target(flood->grid, seat, decision->options[i].move)] != 0)
      decision->options[i].role = flood->option->role;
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

void ply_flood_fill_by_queue(const PlyRequest *request, PlyDecision *decision) {
  const PlyGrid *grid = ply_grid_of(request->state);
  PlyTrace *trace = request->trace;
  g_autofree int *queue = g_new(int, ply_grid_n_cells(grid));
  g_autofree int *ring = g_new(int, ply_grid_n_cells(grid));
  g_autofree guint *drawn = trace != NULL ? g_new0(guint, 2 * ply_grid_n_cells(grid)) : NULL;
  int n_regions = 0;
  ply_trace_declare(trace, &regions_layer);
  ply_trace_declare(trace, &distances_layer);

  for (int i = 0; i < decision->n_options; i++) {
    PlyOption *option = &decision->options[i];
    ply_trace_group(trace, option->move, -1);
    ply_trace_step(trace, option->fatal ? LINE_FATAL : LINE_OPTION);
    option->score = 0;
    if (option->fatal)
      continue;
    if (option->role == PLY_ROLE_NEUTRAL)
      option->role = ply_role_region(n_regions++);
    Flood flood = {grid, trace, option, queue, ring, .drawn = drawn};
    option->score = count_region(&flood, ply_grid_target(grid, request->seat, option->move));
    decision->nodes += (guint64)option->score;
    share_colour(&flood, decision, request->seat);
    ply_trace_step(trace, LINE_SCORE);
    ply_trace_remark(trace, "%s %d", ply_move_arrow(option->move), flood.back);
  }
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  PlyTrace *trace = request->trace;
  if (trace != NULL || !ply_flood_fill_by_bits(request, decision))
    ply_flood_fill_by_queue(request, decision);

  ply_trace_group(trace, PLY_NO_MOVE, -1);
  ply_trace_step(trace, LINE_CHOOSE);
  decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
  ply_trace_swap_roles(trace, 0, G_MAXUINT, ply_decision_colour_choice(decision), PLY_ROLE_REGION);
  if (trace != NULL)
    explain(request, decision);
  return TRUE;
}

const PlyAgent ply_flood_fill_agent = {
    .name = "flood-fill",
    .label = N_("Flood-fill"),
    .summary = N_("Counts the free cells behind each move, and goes where there are the most"),
    .code = code,
    .variables = variables,
    .decide = decide,
};
