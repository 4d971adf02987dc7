#include "app/time/timeline-graph.h"

#include "app/time/plot-curves.h"
#include "session/findings.h"

#define MARGIN 10
#define SCALE_WIDTH 50
#define PLOT_MARGIN 8
#define MIN_TICKS 20 /* so that the first few ticks do not stretch across the window */
#define MAX_LANES 4
#define LANE_HEIGHT 6
#define MAX_BLUNDERS 300 /* more would only make a red band */

typedef struct {
  PlyPen pen;
  PlySession *session;
  double width, height;
} TimelineGraph;

static guint32 first_tick(PlySession *session) {
  return ply_timeline_first(ply_session_get_timeline(session));
}

static guint32 count_ticks(PlySession *session) {
  const PlyScenario *scenario = ply_session_get_scenario(session);
  guint32 count = MIN_TICKS;
  for (guint i = 0; i < scenario->branches->len; i++)
    count = MAX(count, ply_timeline_last(ply_scenario_branch(scenario, i)->timeline) -
                           first_tick(session));
  return count;
}

static PlyPlotFrame frame_of(PlySession *session, double width) {
  return (PlyPlotFrame){{.x = SCALE_WIDTH, .width = MAX(width - SCALE_WIDTH - MARGIN, 1)},
                        first_tick(session),
                        count_ticks(session)};
}

double ply_timeline_graph_x_of(PlySession *session, double width, guint32 tick) {
  PlyPlotFrame frame = frame_of(session, width);
  return ply_plot_frame_x(&frame, tick);
}

guint32 ply_timeline_graph_tick_at(PlySession *session, double width, double x) {
  PlyPlotFrame frame = frame_of(session, width);
  double share = CLAMP((x - frame.box.x) / frame.box.width, 0, 1);
  return frame.first_tick + (guint32)lround(share * frame.n_ticks);
}

static double x_of(const TimelineGraph *graph, guint32 tick) {
  return ply_timeline_graph_x_of(graph->session, graph->width, tick);
}

static guint count_lanes(const PlyScenario *scenario) {
  return scenario->branches->len > 1 ? MIN(scenario->branches->len, MAX_LANES) : 0;
}

/* The main line has the first lane, and the others share the rest in turn. */
static double lane_y(const PlyScenario *scenario, guint branch, double height) {
  guint lane = branch > 0 ? 1 + (branch - 1) % (MAX_LANES - 1) : 0;
  return height - LANE_HEIGHT * (count_lanes(scenario) - lane);
}

int ply_timeline_graph_branch_at(PlySession *session, double width, double height, double x,
                                 double y) {
  const PlyScenario *scenario = ply_session_get_scenario(session);
  guint32 tick = ply_timeline_graph_tick_at(session, width, x);
  for (guint i = count_lanes(scenario) > 0 ? scenario->branches->len : 0; i-- > 0;) {
    const PlyBranch *branch = ply_scenario_branch(scenario, i);
    if (fabs(y - lane_y(scenario, i, height)) <= LANE_HEIGHT / 2.0 &&
        (i == 0 || tick >= branch->fork) && tick <= ply_timeline_last(branch->timeline))
      return (int)i;
  }
  return -1;
}

static void draw_lane(const TimelineGraph *graph, guint index, gboolean is_shown) {
  const PlyScenario *scenario = ply_session_get_scenario(graph->session);
  const PlyBranch *branch = ply_scenario_branch(scenario, index);
  cairo_t *cr = graph->pen.cr;
  double start = x_of(graph, index > 0 ? branch->fork : first_tick(graph->session));
  double y = lane_y(scenario, index, graph->height);
  cairo_move_to(cr, start, lane_y(scenario, index > 0 ? branch->parent : 0, graph->height));
  cairo_line_to(cr, start, y);
  cairo_line_to(cr, x_of(graph, ply_timeline_last(branch->timeline)), y);
  ply_pen_use_fill(&graph->pen, is_shown ? PLY_ROLE_CHOSEN : PLY_ROLE_NEUTRAL);
  cairo_set_line_width(cr, is_shown ? 3.5 : 1.5);
  cairo_stroke(cr);
}

static void draw_lanes(const TimelineGraph *graph) {
  const PlyScenario *scenario = ply_session_get_scenario(graph->session);
  if (count_lanes(scenario) == 0)
    return;
  for (guint i = 0; i < scenario->branches->len; i++)
    draw_lane(graph, i, FALSE);
  draw_lane(graph, scenario->branch, TRUE);
}

static void draw_plot(TimelineGraph *graph, const PlyPlot *plot) {
  guint lanes = count_lanes(ply_session_get_scenario(graph->session));
  PlyPlotFrame frame = frame_of(graph->session, graph->width);
  frame.box.y = PLOT_MARGIN;
  frame.box.height = graph->height - 2 * PLOT_MARGIN - LANE_HEIGHT * lanes;
  ply_plot_draw(&graph->pen, plot, &frame, ply_session_get_game(graph->session),
                ply_session_get_seat(graph->session));
}

static void draw_bookmarks(const TimelineGraph *graph) {
  const GArray *bookmarks = ply_session_get_branch(graph->session)->bookmarks;
  cairo_t *cr = graph->pen.cr;
  double last_x = -MARGIN;
  for (guint i = 0; i < bookmarks->len; i++) {
    double x = x_of(graph, g_array_index(bookmarks, PlyBookmark, i).tick);
    /* The time to fill a path grows with the square of the shapes that overlap in it. */
    if (x - last_x < 3)
      continue;
    last_x = x;
    cairo_move_to(cr, x - 5, 0);
    cairo_rel_line_to(cr, 0, 14);
    cairo_rel_line_to(cr, 5, -4);
    cairo_rel_line_to(cr, 5, 4);
    cairo_rel_line_to(cr, 0, -14);
  }
  ply_pen_use_fill(&graph->pen, PLY_ROLE_FOCUS);
  cairo_fill(cr);
}

/* A triangle for each blunder: full if it is proven, and hollow if it is an estimate. Where they
 * crowd, the costliest lies on top. */
static void draw_blunders(const TimelineGraph *graph) {
  g_autoptr(GPtrArray) blunders = ply_findings_list_blunders(graph->session);
  cairo_t *cr = graph->pen.cr;
  cairo_set_line_width(cr, 1.5);
  for (guint i = MIN(blunders->len, MAX_BLUNDERS); i-- > 0;) {
    const PlyBlunder *blunder = g_ptr_array_index(blunders, i);
    cairo_move_to(cr, round(x_of(graph, ply_blunder_tick(blunder))) - 5, 1);
    cairo_rel_line_to(cr, 10, 0);
    cairo_rel_line_to(cr, -5, 9);
    cairo_close_path(cr);
    ply_pen_use_tone(&graph->pen, PLY_TONE_PAPER);
    cairo_fill_preserve(cr);
    ply_pen_use_fill(&graph->pen, PLY_ROLE_DANGER);
    if (blunder->is_proven)
      cairo_fill_preserve(cr);
    cairo_stroke(cr);
  }
}

/* An exclamation mark on a disc, for each tick at which a bot could not decide. */
static void draw_failures(TimelineGraph *graph) {
  const GArray *failures = ply_timeline_failures(ply_session_get_timeline(graph->session));
  cairo_t *cr = graph->pen.cr;
  for (guint i = 0; i < failures->len; i++) {
    double x = round(x_of(graph, g_array_index(failures, PlyFailure, i).tick));
    ply_path_circle(cr, x, 10, 8);
    ply_pen_use_fill(&graph->pen, PLY_ROLE_DANGER);
    cairo_fill(cr);
    cairo_rectangle(cr, x - 1, 5, 2, 6);
    cairo_rectangle(cr, x - 1, 13, 2, 2);
    ply_pen_use_tone(&graph->pen, PLY_TONE_PAPER);
    cairo_fill(cr);
  }
}

static gboolean is_empty(PlySession *session) {
  const PlyTimeline *timeline = ply_session_get_timeline(session);
  return ply_timeline_last(timeline) == ply_timeline_first(timeline) &&
         !ply_state_is_over(ply_timeline_end(timeline)->state);
}

static void draw_ground(TimelineGraph *graph) {
  cairo_t *cr = graph->pen.cr;
  ply_path_rounded(cr, (PlyBox){0, 0, graph->width, graph->height}, 6);
  cairo_clip(cr);
  ply_pen_use_tone(&graph->pen, PLY_TONE_PAPER);
  cairo_paint(cr);
  if (!is_empty(graph->session))
    return;
  ply_pen_set(&graph->pen, _("Play or step forward, and the game is recorded here"),
              (PlyTextStyle){.size = 13, .room = graph->width - SCALE_WIDTH - 2 * MARGIN});
  ply_pen_use_tone(&graph->pen, PLY_TONE_MUTED);
  ply_pen_show(&graph->pen, SCALE_WIDTH + MARGIN, graph->height / 2, 0, 0.5);
}

void ply_timeline_graph_draw(cairo_t *cr, PlySession *session, const PlyPlot *plot,
                             const PlyLook *look, double width, double height) {
  TimelineGraph graph = {ply_pen_new(cr, look), session, width, height};
  ply_drawing_begin(cr, width, height);
  draw_ground(&graph);
  draw_lanes(&graph);
  draw_bookmarks(&graph);
  double x = round(x_of(&graph, ply_session_get_tick(session)));
  ply_path_line(cr, x, 0, x, height);
  ply_pen_use_fill(&graph.pen, PLY_ROLE_CHOSEN);
  cairo_set_line_width(cr, 2);
  cairo_stroke(cr);
  if (plot != NULL && !is_empty(session))
    draw_plot(&graph, plot);
  draw_blunders(&graph);
  draw_failures(&graph);
  cairo_restore(cr);
  ply_pen_clear(&graph.pen);
}
