#include "app/time/plot-curves.h"

#define OVERSHOOT 5 /* pixels past the box, where a value that is off the scale lies */
#define TYPE_SIZE 10.5
#define TAG_RADIUS 7

typedef struct {
  PlyPen *pen;
  const PlyPlot *plot;
  const PlyPlotFrame *frame;
  const PlyGame *game;
  const PlySample *samples;
  guint count;
} Curves;

/* 1 above the scale, -1 below it, and otherwise 0. */
static int side_of(const Curves *curves, double value) {
  if (isinf(value))
    return value > 0 ? 1 : -1;
  return (value > curves->plot->range.most) - (value < curves->plot->range.least);
}

static double y_of(const Curves *curves, double value) {
  PlyPlotRange range = curves->plot->range;
  PlyBox box = curves->frame->box;
  double middle = box.y + box.height / 2;
  if (side_of(curves, value) != 0)
    return middle - side_of(curves, value) * (box.height / 2 + OVERSHOOT);
  double share = (value - range.least) / (range.most - range.least);
  return isfinite(share) ? box.y + (1 - share) * box.height : middle;
}

static double x_of(const Curves *curves, guint index) {
  return ply_plot_frame_x(curves->frame, curves->samples[index].tick);
}

static PlyRole role_of_seat(const Curves *curves, int seat) {
  return curves->game->max_players == 1 ? PLY_ROLE_SOLO : ply_role_player(seat);
}

static void draw_level(const Curves *curves, double value, gboolean is_labelled) {
  PlyBox box = curves->frame->box;
  double y = floor(y_of(curves, value)) + 0.5;
  g_autofree char *text = ply_plot_format_short(curves->plot, value);
  ply_path_line(curves->pen->cr, box.x - 3, y, box.x + box.width, y);
  ply_colour_use_faint(curves->pen->cr, ply_palette_tone(curves->pen->theme, PLY_TONE_RULE), 0.5);
  ply_path_stroke(curves->pen->cr, 1);
  if (!is_labelled)
    return;
  ply_pen_set(curves->pen, text, (PlyTextStyle){.size = TYPE_SIZE});
  ply_pen_use_tone(curves->pen, PLY_TONE_MUTED);
  ply_pen_show(curves->pen, box.x - 7, y, 1, 0.5);
}

static void draw_scale(const Curves *curves) {
  PlyPlotRange range = curves->plot->range;
  PlyBox box = curves->frame->box;
  if (isnan(range.most))
    return;
  draw_level(curves, range.most, TRUE);
  if (range.least < range.most)
    draw_level(curves, range.least, box.height >= TYPE_SIZE);
  if (ply_plot_is_of_points(curves->plot))
    draw_level(curves, 0.5, box.height >= 2 * TYPE_SIZE);
  if (range.least < 0 && range.most > 0)
    draw_level(curves, 0,
               fabs(y_of(curves, 0) - box.y - box.height / 2) <= box.height / 2 - TYPE_SIZE);
}

static void draw_curve(const Curves *curves, int seat, gboolean is_watched) {
  static const struct {
    int count;
    double lengths[4];
  } dashes[] = {{0}, {2, {6, 5}}, {2, {0.1, 4}}, {4, {8, 4, 0.1, 4}}};
  cairo_t *cr = curves->pen->cr;
  int style = curves->plot->seats == 1U << seat ? 0 : seat % (int)G_N_ELEMENTS(dashes);
  double last_x = -1;
  for (guint i = 0; i < curves->count; i++) {
    double x = x_of(curves, i), value = curves->samples[i].values[seat];
    if (isnan(value)) {
      cairo_new_sub_path(cr);
    } else if (x - last_x >= 1 || i + 1 == curves->count) {
      /* So that a value with no neighbour shows as a dot. */
      if (!cairo_has_current_point(cr))
        cairo_move_to(cr, x - 0.5, y_of(curves, value));
      cairo_line_to(cr, x, y_of(curves, value));
      last_x = x;
    }
  }
  ply_pen_use_fill(curves->pen, role_of_seat(curves, seat));
  ply_path_stroke_dashed(cr, is_watched ? 2 : 1.6, dashes[style].lengths, dashes[style].count);
}

/* Expected points that are proven lie on a broad band. */
static void draw_proofs(const Curves *curves, int seat) {
  for (guint start = 0, end = 0; start < curves->count; start = ++end) {
    double value = curves->samples[start].values[seat];
    while (end + 1 < curves->count && curves->samples[end + 1].values[seat] == value)
      end++;
    if (ply_points_are_proven(value))
      ply_path_line(curves->pen->cr, x_of(curves, start), y_of(curves, value), x_of(curves, end),
                    y_of(curves, value));
  }
  ply_colour_use_faint(curves->pen->cr,
                       ply_palette_fill(curves->pen->theme, role_of_seat(curves, seat)), 0.35);
  ply_path_stroke(curves->pen->cr, 8);
}

/* An arrowhead that points off the scale. */
static void draw_overshoots(const Curves *curves, int seat) {
  cairo_t *cr = curves->pen->cr;
  double last_x = -G_MAXDOUBLE;
  for (guint i = 0; i < curves->count; i++) {
    double value = curves->samples[i].values[seat];
    int side = side_of(curves, value);
    if (side == 0 || x_of(curves, i) - last_x < 12)
      continue;
    last_x = x_of(curves, i);
    cairo_move_to(cr, last_x, y_of(curves, value) - 3 * side);
    cairo_rel_line_to(cr, 4.5, 7 * side);
    cairo_rel_line_to(cr, -9, 0);
    cairo_close_path(cr);
  }
  ply_pen_use_fill(curves->pen, role_of_seat(curves, seat));
  cairo_fill(cr);
}

/* Danger outranks the other events of a sample. */
static PlyRole role_of_events(const PlyGame *game, PlyEvents events) {
  PlyRole role = PLY_ROLE_NEUTRAL;
  for (int i = 0; events >> i != 0 && role != PLY_ROLE_DANGER; i++)
    if (events & 1U << i && game->events[i].role != PLY_ROLE_NEUTRAL)
      role = game->events[i].role;
  return role;
}

static void draw_events(const Curves *curves, int seat) {
  cairo_t *cr = curves->pen->cr;
  double last_dot = -G_MAXDOUBLE, value = NAN;
  gboolean has_dots = !ply_plot_is_of_points(curves->plot); /* they would pass for blunders */
  for (guint i = 0; i < curves->count; i++) {
    PlyRole role = role_of_events(curves->game, curves->samples[i].events[seat]);
    /* The dead decide nothing, so a death lies level with the last value known. */
    if (!isnan(curves->samples[i].values[seat]))
      value = curves->samples[i].values[seat];
    double x = x_of(curves, i);
    double y = y_of(curves, value);
    if (role == PLY_ROLE_DANGER) {
      ply_path_line(cr, x - 4, y - 4, x + 4, y + 4);
      ply_path_line(cr, x - 4, y + 4, x + 4, y - 4);
      ply_pen_use_fill(curves->pen, PLY_ROLE_DANGER);
      ply_path_stroke(cr, 2.2);
    } else if (role != PLY_ROLE_NEUTRAL && has_dots && x - last_dot >= 5) {
      ply_path_circle(cr, x, y, 2.6);
      ply_pen_use_fill(curves->pen, role);
      cairo_fill(cr);
      last_dot = x;
    }
  }
}

/* The player's number, as its head bears it. Each lies further along its curve than the one
 * before, so that none covers another. Returns its x. */
static double draw_tag(const Curves *curves, int seat, double after) {
  PlyBox box = curves->frame->box;
  PlyRole role = role_of_seat(curves, seat);
  guint i = 0;
  while (i < curves->count && (x_of(curves, i) < after || isnan(curves->samples[i].values[seat])))
    i++;
  if (i == curves->count)
    return after;
  double y = CLAMP(y_of(curves, curves->samples[i].values[seat]), box.y, box.y + box.height);
  g_autofree char *number = g_strdup_printf("%d", seat + 1);
  ply_path_circle(curves->pen->cr, x_of(curves, i), y, TAG_RADIUS);
  ply_pen_use_fill(curves->pen, role);
  cairo_fill(curves->pen->cr);
  ply_pen_set(curves->pen, number, (PlyTextStyle){.size = TYPE_SIZE, .bold = TRUE});
  ply_colour_use(curves->pen->cr, ply_palette_on(curves->pen->theme, role));
  ply_pen_show(curves->pen, x_of(curves, i), y, 0.5, 0.5);
  return x_of(curves, i);
}

void ply_plot_draw(PlyPen *pen, const PlyPlot *plot, const PlyPlotFrame *frame, const PlyGame *game,
                   int watched) {
  Curves curves = {
      pen, plot, frame, game, (const PlySample *)plot->samples->data, plot->samples->len};
  gboolean has_several = (plot->seats & (plot->seats - 1)) != 0;
  double tag_x = frame->box.x;
  draw_scale(&curves);
  /* A solid line would hide a broken one that runs with it, so the first player lies lowest. */
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++) {
    if (!ply_plot_has_seat(plot, seat))
      continue;
    if (ply_plot_is_of_points(plot))
      draw_proofs(&curves, seat);
    draw_curve(&curves, seat, seat == watched);
    draw_overshoots(&curves, seat);
    draw_events(&curves, seat);
  }
  for (int seat = 0; has_several && seat < PLY_MAX_PLAYERS; seat++)
    tag_x = draw_tag(&curves, seat, tag_x + 2.5 * TAG_RADIUS);
}
