#include "render/chart.h"

#include "base/text.h"
#include "render/share-bar.h"

#define TYPE_SIZE 12.0
#define MAX_MARKED_POINTS 60
#define MAX_TICKS 50
#define MAX_LINEAR_CURVE 1000
#define CURVE_SPACING 1.01   /* the least ratio between the points that a long curve shows */
#define SHARE_BAR_HEIGHT 3.0 /* in sizes of type, with its labels */
#define UNSETTLED_PART 0.15  /* of a contest, which its axis need not fit */
#define LEAST_CONTEST_REACH 50

typedef struct {
  char *name;
  PlyRole role;
  GArray *points; /* PlyChartPoint */
} Series;

struct PlyChart {
  char *x_title, *y_title;
  gboolean is_percent;
  GPtrArray *categories;
  GArray *series;
  gboolean is_logarithmic; /* along x */
  double last_x;           /* the points beyond it count for the axes, but are not drawn */
  char *sides[2];          /* of a contest; otherwise NULL */
  GArray *shares;          /* PlyShare */
};

static void share_clear(gpointer share) {
  g_free(((PlyShare *)share)->label);
}

static void series_clear(gpointer data) {
  Series *series = data;
  g_free(series->name);
  g_array_unref(series->points);
}

PlyChart *ply_chart_new(const char *x_title, const char *y_title) {
  PlyChart *chart = g_new(PlyChart, 1);
  *chart = (PlyChart){g_strdup(x_title),
                      g_strdup(y_title),
                      FALSE,
                      g_ptr_array_new_with_free_func(g_free),
                      ply_array_new(sizeof(Series), series_clear),
                      .last_x = INFINITY,
                      .shares = ply_array_new(sizeof(PlyShare), share_clear)};
  return chart;
}

void ply_chart_free(PlyChart *chart) {
  if (!chart)
    return;
  g_free(chart->x_title);
  g_free(chart->y_title);
  g_ptr_array_unref(chart->categories);
  g_array_unref(chart->series);
  g_array_unref(chart->shares);
  g_free(chart->sides[0]);
  g_free(chart->sides[1]);
  g_free(chart);
}

void ply_chart_set_percent(PlyChart *chart, gboolean percent) {
  chart->is_percent = percent;
}

double ply_chart_category(PlyChart *chart, const char *name) {
  guint index = chart->categories->len;
  if (!g_ptr_array_find_with_equal_func(chart->categories, name, g_str_equal, &index))
    g_ptr_array_add(chart->categories, g_strdup(name));
  return index;
}

void ply_chart_set_contest(PlyChart *chart, const char *above, const char *below) {
  g_return_if_fail(chart->sides[0] == NULL);
  chart->sides[0] = g_strconcat("▲ ", above, NULL);
  chart->sides[1] = g_strconcat("▼ ", below, NULL);
}

void ply_chart_add_share(PlyChart *chart, const char *label, double amount, PlyRole role) {
  g_array_append_vals(chart->shares, &(PlyShare){g_strdup(label), amount, role}, 1);
}

static PlyRole role_of(guint series) {
  static const PlyRole roles[] = {PLY_ROLE_CHOSEN,     PLY_ROLE_PLAYER,  PLY_ROLE_REGION + 1,
                                  PLY_ROLE_PLAYER + 2, PLY_ROLE_NEUTRAL, PLY_ROLE_PLAYER + 3,
                                  PLY_ROLE_REGION + 2};
  return roles[series % G_N_ELEMENTS(roles)];
}

guint ply_chart_add_series(PlyChart *chart, const char *name) {
  Series series = {g_strdup(name), role_of(chart->series->len),
                   g_array_new(FALSE, FALSE, sizeof(PlyChartPoint))};
  g_array_append_val(chart->series, series);
  return chart->series->len - 1;
}

static const Series *series_at(const PlyChart *chart, guint index) {
  return &g_array_index(chart->series, Series, index);
}

void ply_chart_set_role(PlyChart *chart, guint series, PlyRole role) {
  g_return_if_fail(series < chart->series->len);
  g_array_index(chart->series, Series, series).role = role;
}

void ply_chart_add_point(PlyChart *chart, guint series, PlyChartPoint point) {
  g_return_if_fail(series < chart->series->len);
  g_array_append_val(series_at(chart, series)->points, point);
}

PlyChart *ply_chart_of_curve(const PlyCurve *curve, guint step) {
  PlyChart *chart = ply_chart_new(curve->layer_name, curve->name);
  guint series = ply_chart_add_series(chart, NULL);
  guint all = curve->points->len, known = ply_curve_count_at(curve, step);
  /* Most of the learning comes early, where a long linear axis would leave it no room. */
  chart->is_logarithmic = all > MAX_LINEAR_CURVE;
  for (guint layer = 1, next = 1; layer <= all; layer++) {
    if (layer >= next || layer == known || layer == all)
      ply_chart_add_point(chart, series,
                          (PlyChartPoint){layer, ply_curve_point(curve, layer - 1).value});
    if (layer >= next && chart->is_logarithmic)
      next = (guint)ceil(layer * CURVE_SPACING);
  }
  if (known < all)
    chart->last_x = known;
  return chart;
}

static gboolean is_plotted(const PlyChartPoint *point) {
  return isfinite(point->x) && isfinite(point->y);
}

static gboolean has_interval(const PlyChartPoint *point) {
  return isfinite(point->high - point->low) && point->low < point->high;
}

typedef struct {
  double low, high, step;
} Axis;

typedef struct {
  PlyPen pen;
  const PlyChart *chart;
  PlyTextStyle type;
  double width, height;
  Axis x, y;
  PlyBox area;
} ChartLayout;

static void widen(Axis *axis, double value) {
  axis->low = MIN(axis->low, value);
  axis->high = MAX(axis->high, value);
}

static double along_axis(const PlyChart *chart, double x) {
  return chart->is_logarithmic ? log10(x) : x;
}

/* Returns whether every x is a whole number. */
static gboolean measure_values(ChartLayout *plot) {
  gboolean is_whole = TRUE;
  plot->x = (Axis){INFINITY, -INFINITY};
  plot->y = (Axis){0, plot->chart->is_percent ? 1 : 0};
  PlyChartHit each;
  for (guint i = 0; ply_chart_nth_point(plot->chart, i, &each); i++) {
    if (!is_plotted(&each.point))
      continue;
    is_whole &= each.point.x == floor(each.point.x);
    widen(&plot->x, along_axis(plot->chart, each.point.x));
    widen(&plot->y, each.point.y);
    if (has_interval(&each.point) && !plot->chart->is_percent) {
      widen(&plot->y, each.point.low);
      widen(&plot->y, each.point.high);
    }
  }
  return is_whole;
}

/* Each side keeps room for its name. */
static void measure_contest(ChartLayout *plot) {
  PlyChartHit each;
  double first = ply_chart_nth_point(plot->chart, 0, &each) ? each.point.x : 0;
  plot->x = (Axis){first, first + 1};
  plot->y = (Axis){-LEAST_CONTEST_REACH, LEAST_CONTEST_REACH};
  for (guint i = 0; ply_chart_nth_point(plot->chart, i, &each); i++)
    widen(&plot->x, each.point.x);
  for (guint i = 0; ply_chart_nth_point(plot->chart, i, &each); i++) {
    double values[] = {each.point.low, each.point.y, each.point.high};
    for (gsize v = 0; v < G_N_ELEMENTS(values); v++)
      if (isfinite(values[v]) && each.point.x >= UNSETTLED_PART * plot->x.high)
        widen(&plot->y, values[v]);
  }
  double room = (plot->y.high - plot->y.low) / 5;
  widen(&plot->y, room);
  widen(&plot->y, -room);
}

static char *tick_text(double value, gboolean is_percent) {
  /* Translators: a percentage on the axis of a chart. */
  return is_percent ? g_strdup_printf(_("%.0f%%"), 100 * value)
                    : ply_text_typeset(g_strdup_printf("%.10g", value));
}

static int count_ticks(const Axis *axis) {
  double count = floor(axis->high / axis->step + 1e-9) - ceil(axis->low / axis->step - 1e-9) + 1;
  return count > 0 ? (int)MIN(count, MAX_TICKS) : 0;
}

static double tick_value(const Axis *axis, int index) {
  return (ceil(axis->low / axis->step - 1e-9) + index) * axis->step;
}

static double widest_tick(ChartLayout *plot, const Axis *axis, gboolean is_percent) {
  double widest = 0;
  for (int i = 0; i < count_ticks(axis); i++) {
    g_autofree char *text = tick_text(tick_value(axis, i), is_percent);
    widest = MAX(widest, ply_pen_set(&plot->pen, text, plot->type).width);
  }
  return widest;
}

static void round_y_axis(ChartLayout *plot) {
  Axis *axis = &plot->y;
  if (axis->high == axis->low)
    axis->high = 1;
  double n_steps = CLAMP(plot->area.height / (2.6 * plot->type.size), 2, 6);
  axis->step = ply_round_step((axis->high - axis->low) / n_steps);
  axis->low = floor(axis->low / axis->step + 1e-9) * axis->step;
  axis->high = ceil(axis->high / axis->step - 1e-9) * axis->step;
}

static void round_x_axis(ChartLayout *plot, gboolean is_whole) {
  Axis *axis = &plot->x;
  guint n_categories = plot->chart->categories->len;
  if (n_categories > 0 || axis->low > axis->high) {
    *axis = (Axis){-0.5, MAX(n_categories, 1) - 0.5, 1};
  } else if (!plot->chart->sides[0]) {
    double padding = axis->high > axis->low ? 0.06 * (axis->high - axis->low) : 1;
    axis->low -= padding;
    axis->high += padding;
  }
  double per_pixel = (axis->high - axis->low) / plot->area.width, least = is_whole ? 1 : 0;
  axis->step = ply_round_step(MAX(per_pixel * 3.5 * plot->type.size, least));
  if (n_categories == 0)
    axis->step = ply_round_step(
        MAX(per_pixel * (widest_tick(plot, axis, FALSE) + plot->type.size), 0.99 * axis->step));
}

/* A circle, a square, a triangle, a diamond, a triangle on its tip. */
static void draw_marker(const ChartLayout *plot, guint series, double x, double y) {
  static const struct {
    int corners;
    double turn, radius;
  } polygons[] = {{20, 0, 4}, {4, 0.125, 5.2}, {3, 0.75, 5.8}, {4, 0, 5.2}, {3, 0.25, 5.8}};
  cairo_t *cr = plot->pen.cr;
  guint shape = series % G_N_ELEMENTS(polygons);
  for (int i = 0; i < polygons[shape].corners; i++) {
    double angle = 2 * G_PI * (polygons[shape].turn + (double)i / polygons[shape].corners);
    double radius = polygons[shape].radius * plot->pen.scale;
    cairo_line_to(cr, x + radius * cos(angle), y + radius * sin(angle));
  }
  ply_pen_use_fill(&plot->pen, series_at(plot->chart, series)->role);
  ply_ink_fill(cr);
}

static void stroke_series(const ChartLayout *plot, guint series) {
  double scale = plot->pen.scale, dashes[] = {(series % 3 == 1 ? 7 : 1) * scale, 5 * scale};
  ply_pen_use_fill(&plot->pen, series_at(plot->chart, series)->role);
  ply_path_stroke_dashed(plot->pen.cr, 2.2 * scale, dashes, series % 3 ? 2 : 0);
}

/* Flows the entries along the top, in a third of the picture at most, and returns their height. */
static double lay_out_legend(ChartLayout *plot, gboolean draws) {
  double size = plot->type.size, x = size, y = 0, line = 1.7 * size, sample = 2.6 * size;
  PlyTextStyle type = {.size = size, .room = MAX(plot->width - sample - 2.5 * size, 1)};
  gboolean has_entries = FALSE;
  for (guint s = 0; s < plot->chart->series->len; s++) {
    const char *name = series_at(plot->chart, s)->name;
    if (!name)
      continue;
    double width = sample + 0.5 * size + ply_pen_set(&plot->pen, name, type).width;
    if (has_entries && x + width > plot->width - size) {
      if (y + 2 * line > plot->height / 3)
        break;
      x = size;
      y += line;
    }
    if (draws) {
      ply_pen_use_text(&plot->pen, PLY_ROLE_INK);
      ply_pen_show(&plot->pen, x + sample + 0.5 * size, y + line / 2, 0, 0.5);
      ply_path_line(plot->pen.cr, x, y + line / 2, x + sample, y + line / 2);
      stroke_series(plot, s);
      draw_marker(plot, s, x + sample / 2, y + line / 2);
    }
    x += width + 1.5 * size;
    has_entries = TRUE;
  }
  return has_entries ? y + line : 0;
}

static ChartLayout plot_new(cairo_t *cr, const PlyChart *chart, const PlyLook *look, double width,
                            double height) {
  double size = TYPE_SIZE * ply_look_scale(look);
  ChartLayout plot = {ply_pen_new(cr, look), chart, {.size = size}, width, height};
  gboolean is_whole = measure_values(&plot);
  if (chart->sides[0])
    measure_contest(&plot);
  double bar = chart->shares->len > 0 ? (SHARE_BAR_HEIGHT + 1) * size : 0;
  plot.area.y = round(lay_out_legend(&plot, FALSE) + bar + size);
  plot.area.height = MAX(round(height - plot.area.y - (chart->x_title ? 4 : 2.2) * size), 1);
  round_y_axis(&plot);
  plot.area.x =
      round(widest_tick(&plot, &plot.y, chart->is_percent) + (chart->y_title ? 3 : 1) * size);
  plot.area.width = MAX(round(width - plot.area.x - 1.5 * size), 1);
  round_x_axis(&plot, is_whole);
  return plot;
}

static double pixel_x(const ChartLayout *plot, double x) {
  return plot->area.x + plot->area.width * (x - plot->x.low) / (plot->x.high - plot->x.low);
}

static double pixel_y(const ChartLayout *plot, double y) {
  double share = (plot->y.high - y) / (plot->y.high - plot->y.low);
  return plot->area.y + plot->area.height * CLAMP(share, 0, 1);
}

/* Series stand a little apart, so that their intervals do not hide each other. */
static double point_x(const ChartLayout *plot, guint series, const PlyChartPoint *point) {
  guint n = plot->chart->series->len;
  double apart = has_interval(point) ? MIN(4, 20.0 / n) * plot->pen.scale : 0;
  return pixel_x(plot, along_axis(plot->chart, point->x)) + (series - (n - 1) / 2.0) * apart;
}

static void draw_y_axis(ChartLayout *plot) {
  PlyPen *pen = &plot->pen;
  PlyColour rule = ply_palette_tone(pen->theme, PLY_TONE_RULE);
  cairo_set_line_width(pen->cr, 1);
  for (int i = 0; i < count_ticks(&plot->y); i++) {
    double value = tick_value(&plot->y, i), y = round(pixel_y(plot, value)) + 0.5;
    ply_path_line(pen->cr, plot->area.x, y, plot->area.x + plot->area.width, y);
    ply_colour_use_faint(pen->cr, rule, value == 0 ? 1 : 0.35);
    ply_ink_stroke(pen->cr);
    g_autofree char *text = tick_text(value, plot->chart->is_percent);
    ply_pen_set(pen, text, plot->type);
    ply_pen_use_tone(pen, PLY_TONE_MUTED);
    ply_pen_show(pen, plot->area.x - 0.6 * plot->type.size, y, 1, 0.5);
  }
}

static void draw_x_axis(ChartLayout *plot) {
  PlyPen *pen = &plot->pen;
  const GPtrArray *categories = plot->chart->categories;
  double bottom = plot->area.y + plot->area.height;
  PlyTextStyle type = plot->type;
  type.room = MAX(pixel_x(plot, plot->x.step) - pixel_x(plot, 0) - 4, 1);
  ply_pen_use_tone(pen, PLY_TONE_MUTED);
  for (int i = 0; i < count_ticks(&plot->x); i++) {
    double value = tick_value(&plot->x, i), x = round(pixel_x(plot, value)) + 0.5;
    g_autofree char *number =
        tick_text(plot->chart->is_logarithmic ? pow(10, value) : value, FALSE);
    ply_path_line(pen->cr, x, bottom + 1, x, bottom + 0.35 * type.size);
    ply_ink_stroke(pen->cr);
    gboolean is_category = value >= 0 && value < categories->len;
    double half =
        ply_pen_set(pen, is_category ? categories->pdata[(guint)value] : number, type).width / 2;
    ply_pen_show(pen, MIN(x, plot->width - half), bottom + 0.55 * type.size, 0.5, 0);
  }
}

static void draw_titles(ChartLayout *plot) {
  PlyPen *pen = &plot->pen;
  double size = plot->type.size;
  ply_pen_use_text(pen, PLY_ROLE_INK);
  if (plot->chart->x_title) {
    ply_pen_set(pen, plot->chart->x_title, (PlyTextStyle){size, TRUE, plot->area.width});
    ply_pen_show(pen, plot->area.x + plot->area.width / 2, plot->height - size, 0.5, 0.5);
  }
  if (plot->chart->y_title) {
    ply_pen_set(pen, plot->chart->y_title,
                (PlyTextStyle){size, TRUE, plot->area.height + 2 * size});
    cairo_save(pen->cr);
    cairo_translate(pen->cr, size, plot->area.y + plot->area.height / 2);
    cairo_rotate(pen->cr, -G_PI_2);
    ply_pen_show(pen, 0, 0, 0.5, 0.5);
    cairo_restore(pen->cr);
  }
}

static void draw_interval(const ChartLayout *plot, guint series, const PlyChartPoint *point) {
  cairo_t *cr = plot->pen.cr;
  double x = point_x(plot, series, point), cap = 3.5 * plot->pen.scale;
  double low = pixel_y(plot, point->low), high = pixel_y(plot, point->high);
  ply_path_line(cr, x, low, x, high);
  ply_path_line(cr, x - cap, low, x + cap, low);
  ply_path_line(cr, x - cap, high, x + cap, high);
  ply_path_stroke(cr, 1.2 * plot->pen.scale);
}

static int compare_points(gconstpointer first, gconstpointer second) {
  const PlyChartPoint *a = first, *b = second;
  return (a->x > b->x) - (a->x < b->x);
}

static void draw_ring(const ChartLayout *plot, guint series, const PlyChartPoint *point) {
  ply_path_circle(plot->pen.cr, point_x(plot, series, point), pixel_y(plot, point->y),
                  9 * plot->pen.scale);
  ply_pen_use_fill(&plot->pen, PLY_ROLE_INK);
  ply_path_stroke(plot->pen.cr, 2 * plot->pen.scale);
}

static void draw_series(const ChartLayout *plot, guint series) {
  g_autoptr(GArray) points = g_array_copy(series_at(plot->chart, series)->points);
  gboolean has_markers = points->len <= MAX_MARKED_POINTS;
  g_array_sort(points, compare_points);
  while (points->len > 0 &&
         g_array_index(points, PlyChartPoint, points->len - 1).x > plot->chart->last_x)
    g_array_set_size(points, points->len - 1);
  for (guint i = 0; i < points->len; i++) {
    const PlyChartPoint *point = &g_array_index(points, PlyChartPoint, i);
    if (is_plotted(point))
      cairo_line_to(plot->pen.cr, point_x(plot, series, point), pixel_y(plot, point->y));
    else
      cairo_new_sub_path(plot->pen.cr);
  }
  stroke_series(plot, series);
  for (guint i = 0; i < points->len; i++) {
    const PlyChartPoint *point = &g_array_index(points, PlyChartPoint, i);
    if (is_plotted(point) && has_interval(point))
      draw_interval(plot, series, point);
    if (is_plotted(point) && has_markers)
      draw_marker(plot, series, point_x(plot, series, point), pixel_y(plot, point->y));
    if (is_plotted(point) && point->x == plot->chart->last_x)
      draw_ring(plot, series, point);
  }
}

static void trace_band(const ChartLayout *plot, const GArray *points) {
  for (guint i = 0; i < 2 * points->len; i++) {
    gboolean is_top = i < points->len;
    const PlyChartPoint *point =
        &g_array_index(points, PlyChartPoint, is_top ? i : 2 * points->len - 1 - i);
    cairo_line_to(plot->pen.cr, pixel_x(plot, point->x),
                  pixel_y(plot, is_top ? point->high : point->low));
  }
}

/* The part of the band that favours one side, and that side's name. */
static void draw_side(ChartLayout *plot, const GArray *points, int side) {
  PlyPen *pen = &plot->pen;
  PlyBox area = plot->area;
  double zero = pixel_y(plot, 0), edge = area.y + side * area.height, inset = 0.3 * plot->type.size;
  cairo_save(pen->cr);
  ply_path_clip(pen->cr, (PlyBox){area.x, MIN(zero, edge), area.width, fabs(edge - zero)});
  trace_band(plot, points);
  ply_colour_use_faint(pen->cr, ply_palette_fill(pen->theme, PLY_ROLE_PLAYER + side), 0.35);
  ply_ink_fill(pen->cr);
  cairo_restore(pen->cr);
  ply_pen_set(pen, plot->chart->sides[side], (PlyTextStyle){plot->type.size, TRUE, area.width});
  ply_pen_use_text(pen, PLY_ROLE_PLAYER + side);
  ply_pen_show(pen, area.x + area.width - inset, edge + (side == 0 ? inset : -inset), 1, side);
}

static void draw_contest(ChartLayout *plot, guint series) {
  const GArray *points = series_at(plot->chart, series)->points;
  draw_side(plot, points, 0);
  draw_side(plot, points, 1);
  cairo_new_path(plot->pen.cr);
  for (guint i = 0; i < points->len; i++) {
    const PlyChartPoint *point = &g_array_index(points, PlyChartPoint, i);
    if (is_plotted(point))
      cairo_line_to(plot->pen.cr, pixel_x(plot, point->x), pixel_y(plot, point->y));
  }
  ply_pen_use_fill(&plot->pen, PLY_ROLE_INK);
  ply_path_stroke(plot->pen.cr, 1.8 * plot->pen.scale);
}

static void draw_shares(ChartLayout *plot) {
  const GArray *shares = plot->chart->shares;
  double size = plot->type.size;
  PlyBox box = {plot->area.x, plot->area.y - (SHARE_BAR_HEIGHT + 1.4) * size, plot->area.width,
                SHARE_BAR_HEIGHT * size};
  if (shares->len > 0)
    ply_share_bar_draw(&plot->pen, &g_array_index(shares, PlyShare, 0), shares->len, box, size);
}

void ply_chart_draw(cairo_t *cr, const PlyChart *chart, const PlyLook *look, double width,
                    double height, const PlyChartHit *marked) {
  ChartLayout plot = plot_new(cr, chart, look, width, height);
  ply_drawing_begin(cr, width, height);
  lay_out_legend(&plot, TRUE);
  draw_y_axis(&plot);
  draw_x_axis(&plot);
  draw_titles(&plot);
  draw_shares(&plot);
  for (guint series = 0; series < chart->series->len; series++)
    if (chart->sides[0])
      draw_contest(&plot, series);
    else
      draw_series(&plot, series);
  if (marked && is_plotted(&marked->point))
    draw_ring(&plot, marked->series, &marked->point);
  cairo_restore(cr);
  ply_pen_clear(&plot.pen);
}

gboolean ply_chart_point_at(const PlyChart *chart, const PlyLook *look, double width, double height,
                            double x, double y, PlyChartHit *hit) {
  ChartLayout plot = plot_new(NULL, chart, look, width, height);
  double reach = isnan(y) ? width : 1.2 * plot.type.size, nearest = reach;
  PlyChartHit each;
  for (guint i = 0; ply_chart_nth_point(chart, i, &each); i++) {
    double distance = hypot(point_x(&plot, each.series, &each.point) - x,
                            isnan(y) ? 0 : pixel_y(&plot, each.point.y) - y);
    if (is_plotted(&each.point) && distance < nearest) {
      nearest = distance;
      *hit = each;
    }
  }
  ply_pen_clear(&plot.pen);
  return nearest < reach;
}

gboolean ply_chart_nth_point(const PlyChart *chart, guint number, PlyChartHit *hit) {
  for (guint s = 0; s < chart->series->len; s++) {
    const GArray *points = series_at(chart, s)->points;
    if (number < points->len) {
      *hit = (PlyChartHit){s, number, g_array_index(points, PlyChartPoint, number)};
      return TRUE;
    }
    number -= points->len;
  }
  return FALSE;
}
