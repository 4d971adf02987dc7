#include "app/time/strip.h"

#include "render/pen.h"
#include "session/findings.h"

#define MARGIN 10
#define MIN_TICKS 20 /* so that the first few ticks do not stretch across the window */
#define MAX_LANES 4
#define LANE_HEIGHT 6

typedef struct {
  PlyPen pen;
  PlySession *session;
  double width, height;
  double top, bottom; /* of the plot */
  double least, most;
} Strip;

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

double ply_strip_x_of(PlySession *session, double width, guint32 tick) {
  return MARGIN + (width - 2 * MARGIN) * (tick - first_tick(session)) / count_ticks(session);
}

guint32 ply_strip_tick_at(PlySession *session, double width, double x) {
  double share = CLAMP((x - MARGIN) / (width - 2 * MARGIN), 0, 1);
  return first_tick(session) + (guint32)lround(share * count_ticks(session));
}

static double x_of(const Strip *strip, guint32 tick) {
  return ply_strip_x_of(strip->session, strip->width, tick);
}

static double y_of(const Strip *strip, double value) {
  if (isnan(value) || !(strip->most > strip->least))
    return (strip->top + strip->bottom) / 2;
  double share = (value - strip->least) / (strip->most - strip->least);
  return strip->bottom - CLAMP(share, 0, 1) * (strip->bottom - strip->top);
}

static guint count_lanes(const PlyScenario *scenario) {
  return scenario->branches->len > 1 ? MIN(scenario->branches->len, MAX_LANES) : 0;
}

/* The main line has the first lane, and the others share the rest in turn. */
static double lane_y(const PlyScenario *scenario, guint branch, double height) {
  guint lane = branch > 0 ? 1 + (branch - 1) % (MAX_LANES - 1) : 0;
  return height - LANE_HEIGHT * (count_lanes(scenario) - lane);
}

int ply_strip_branch_at(PlySession *session, double width, double height, double x, double y) {
  const PlyScenario *scenario = ply_session_get_scenario(session);
  guint32 tick = ply_strip_tick_at(session, width, x);
  for (guint i = count_lanes(scenario) > 0 ? scenario->branches->len : 0; i-- > 0;) {
    const PlyBranch *branch = ply_scenario_branch(scenario, i);
    if (fabs(y - lane_y(scenario, i, height)) <= LANE_HEIGHT / 2.0 &&
        (i == 0 || tick >= branch->fork) && tick <= ply_timeline_last(branch->timeline))
      return (int)i;
  }
  return -1;
}

static void draw_lane(const Strip *strip, guint index, gboolean is_shown) {
  const PlyScenario *scenario = ply_session_get_scenario(strip->session);
  const PlyBranch *branch = ply_scenario_branch(scenario, index);
  cairo_t *cr = strip->pen.cr;
  double start = x_of(strip, index > 0 ? branch->fork : first_tick(strip->session));
  double y = lane_y(scenario, index, strip->height);
  cairo_move_to(cr, start, lane_y(scenario, index > 0 ? branch->parent : 0, strip->height));
  cairo_line_to(cr, start, y);
  cairo_line_to(cr, x_of(strip, ply_timeline_last(branch->timeline)), y);
  ply_pen_use_fill(&strip->pen, is_shown ? PLY_ROLE_CHOSEN : PLY_ROLE_NEUTRAL);
  cairo_set_line_width(cr, is_shown ? 3.5 : 1.5);
  cairo_stroke(cr);
}

static void draw_lanes(const Strip *strip) {
  const PlyScenario *scenario = ply_session_get_scenario(strip->session);
  if (count_lanes(scenario) == 0)
    return;
  for (guint i = 0; i < scenario->branches->len; i++)
    draw_lane(strip, i, FALSE);
  draw_lane(strip, scenario->branch, TRUE);
}

static void draw_curve(const Strip *strip, const PlySample *samples, guint count, PlyRole role) {
  cairo_t *cr = strip->pen.cr;
  double last_x = -1;
  for (guint i = 0; i < count; i++) {
    double x = x_of(strip, samples[i].tick);
    if (isnan(samples[i].value)) {
      cairo_new_sub_path(cr);
    } else if (x - last_x >= 1 || i + 1 == count) {
      cairo_line_to(cr, x, y_of(strip, samples[i].value));
      last_x = x;
    }
  }
  ply_pen_use_fill(&strip->pen, role);
  cairo_set_line_width(cr, 1.5);
  cairo_stroke(cr);
}

/* Danger outranks the other events of a sample. */
static PlyRole role_of(const PlyGame *game, PlyEvents events) {
  PlyRole role = PLY_ROLE_NEUTRAL;
  for (int i = 0; events >> i != 0 && role != PLY_ROLE_DANGER; i++)
    if (events & 1U << i && game->events[i].role != PLY_ROLE_NEUTRAL)
      role = game->events[i].role;
  return role;
}

static void draw_events(const Strip *strip, const PlySample *samples, guint count) {
  cairo_t *cr = strip->pen.cr;
  double last_dot = -MARGIN;
  for (guint i = 0; i < count; i++) {
    PlyRole role = role_of(ply_session_get_game(strip->session), samples[i].events);
    double x = role != PLY_ROLE_NEUTRAL ? x_of(strip, samples[i].tick) : 0;
    double y = y_of(strip, samples[i].value);
    if (role == PLY_ROLE_DANGER) {
      ply_path_line(cr, x - 4, y - 4, x + 4, y + 4);
      ply_path_line(cr, x - 4, y + 4, x + 4, y - 4);
      ply_pen_use_fill(&strip->pen, PLY_ROLE_DANGER);
      cairo_set_line_width(cr, 2.2);
      cairo_stroke(cr);
    } else if (role != PLY_ROLE_NEUTRAL && x - last_dot >= 5) {
      ply_path_circle(cr, x, y, 2.6);
      ply_pen_use_fill(&strip->pen, role);
      cairo_fill(cr);
      last_dot = x;
    }
  }
}

static void draw_plot(Strip *strip, const PlyPlot *plot) {
  const PlySample *samples = (const PlySample *)plot->samples->data;
  const PlyGame *game = ply_session_get_game(strip->session);
  strip->least = strip->most = NAN;
  for (guint i = 0; i < plot->samples->len; i++) {
    if (isinf(samples[i].value))
      continue;
    strip->least = fmin(strip->least, samples[i].value);
    strip->most = fmax(strip->most, samples[i].value);
  }
  draw_curve(strip, samples, plot->samples->len,
             game->max_players == 1 ? PLY_ROLE_SOLO : ply_role_player(plot->seat));
  draw_events(strip, samples, plot->samples->len);
}

static void draw_bookmarks(const Strip *strip) {
  const GArray *bookmarks = ply_session_get_branch(strip->session)->bookmarks;
  cairo_t *cr = strip->pen.cr;
  double last_x = -MARGIN;
  for (guint i = 0; i < bookmarks->len; i++) {
    double x = x_of(strip, g_array_index(bookmarks, PlyBookmark, i).tick);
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
  ply_pen_use_fill(&strip->pen, PLY_ROLE_FOCUS);
  cairo_fill(cr);
}

/* A triangle for each mistake: full if it is proven, and hollow if it is an estimate. */
static void draw_mistakes(const Strip *strip) {
  g_autoptr(GArray) marks = ply_findings_list_mistakes(strip->session);
  cairo_t *cr = strip->pen.cr;
  ply_pen_use_fill(&strip->pen, PLY_ROLE_DANGER);
  cairo_set_line_width(cr, 1.5);
  for (guint i = 0; i < marks->len; i++) {
    PlyMistakeMark mark = g_array_index(marks, PlyMistakeMark, i);
    cairo_move_to(cr, round(x_of(strip, mark.tick)) - 6, 1);
    cairo_rel_line_to(cr, 12, 0);
    cairo_rel_line_to(cr, -6, 11);
    cairo_close_path(cr);
    if (mark.is_proven)
      cairo_fill_preserve(cr);
    cairo_stroke(cr);
  }
}

/* An exclamation mark on a disc, for each tick at which a bot could not decide. */
static void draw_failures(Strip *strip) {
  const GArray *failures = ply_timeline_failures(ply_session_get_timeline(strip->session));
  cairo_t *cr = strip->pen.cr;
  for (guint i = 0; i < failures->len; i++) {
    double x = round(x_of(strip, g_array_index(failures, PlyFailure, i).tick));
    ply_path_circle(cr, x, 10, 8);
    ply_pen_use_fill(&strip->pen, PLY_ROLE_DANGER);
    cairo_fill(cr);
    cairo_rectangle(cr, x - 1, 5, 2, 6);
    cairo_rectangle(cr, x - 1, 13, 2, 2);
    ply_pen_use_tone(&strip->pen, PLY_TONE_PAPER);
    cairo_fill(cr);
  }
}

static void draw_ground(Strip *strip) {
  const PlyTimeline *timeline = ply_session_get_timeline(strip->session);
  cairo_t *cr = strip->pen.cr;
  ply_path_rounded(cr, (PlyBox){0, 0, strip->width, strip->height}, 6);
  cairo_clip(cr);
  ply_pen_use_tone(&strip->pen, PLY_TONE_PAPER);
  cairo_paint(cr);
  if (ply_timeline_last(timeline) > ply_timeline_first(timeline) ||
      ply_state_is_over(ply_timeline_end(timeline)->state))
    return;
  ply_pen_set(&strip->pen, _("Play or step forward, and the game is recorded here"),
              (PlyType){.size = 13, .room = strip->width - 4 * MARGIN});
  ply_pen_use_tone(&strip->pen, PLY_TONE_MUTED);
  ply_pen_show(&strip->pen, 2 * MARGIN, strip->height / 2, 0, 0.5);
}

void ply_strip_draw(cairo_t *cr, PlySession *session, const PlyPlot *plot, const PlyLook *look,
                    double width, double height) {
  double lanes = LANE_HEIGHT * count_lanes(ply_session_get_scenario(session));
  Strip strip = {ply_pen_new(cr, look), session, width, height, 7, height - lanes - 7};
  ply_drawing_begin(cr, width, height);
  draw_ground(&strip);
  draw_lanes(&strip);
  draw_bookmarks(&strip);
  double x = round(x_of(&strip, ply_session_get_tick(session)));
  ply_path_line(cr, x, 0, x, height);
  ply_pen_use_fill(&strip.pen, PLY_ROLE_CHOSEN);
  cairo_set_line_width(cr, 2);
  cairo_stroke(cr);
  if (plot != NULL)
    draw_plot(&strip, plot);
  draw_mistakes(&strip);
  draw_failures(&strip);
  cairo_restore(cr);
  ply_pen_clear(&strip.pen);
}
