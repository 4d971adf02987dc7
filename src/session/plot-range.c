#include "session/plot-range.h"

#include <math.h>

#define DWARFING_RATIO 4
#define PLATEAU_RATIO 1.25
#define LEAST_USUAL 3 /* values */
#define SLACK 1e-9    /* so that a round number stays as it is */

static void add_up_to(PlyPlotRange *range, const double *values, guint count, double limit) {
  for (guint i = 0; i < count; i++) {
    if (fabs(values[i]) <= limit) {
      range->least = fmin(range->least, values[i]);
      range->most = fmax(range->most, values[i]);
    }
  }
}

void ply_plot_range_add(PlyPlotRange *range, const double *values, guint count) {
  add_up_to(range, values, count, G_MAXDOUBLE);
}

static int compare_numbers(gconstpointer a, gconstpointer b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The greatest size below a wide gap. What lies above the gap must be rare, or look like a win
 * that was seen from afar: a plateau that the game did not start on. */
static double find_limit(const double *sizes, guint count, double first) {
  for (guint i = LEAST_USUAL; i < count; i++) {
    gboolean is_gap = sizes[i - 1] > 0 && sizes[i] > DWARFING_RATIO * sizes[i - 1];
    gboolean is_rare = 4 * (count - i) <= count;
    gboolean is_win = first < sizes[i] && sizes[count - 1] <= PLATEAU_RATIO * sizes[i];
    if (is_gap && (is_rare || is_win))
      return sizes[i - 1];
  }
  return G_MAXDOUBLE;
}

void ply_plot_range_add_usual(PlyPlotRange *range, const double *values, guint count) {
  g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint i = 0; i < count; i++)
    if (isfinite(values[i]))
      g_array_append_vals(sizes, &(double){fabs(values[i])}, 1);
  if (sizes->len == 0)
    return;
  double first = g_array_index(sizes, double, 0);
  g_array_sort(sizes, compare_numbers);
  add_up_to(range, values, count, find_limit(&g_array_index(sizes, double, 0), sizes->len, first));
}

PlyPlotRange ply_plot_range_round(PlyPlotRange range) {
  double size = fmax(fabs(range.least), fabs(range.most));
  /* Two digits of the span, but no more than three of the ends. */
  double step = pow(10, fmax(floor(log10(range.most - range.least)) - 1, floor(log10(size)) - 2));
  PlyPlotRange round = {fmin(floor(range.least / step + SLACK) * step, range.least),
                        fmax(ceil(range.most / step - SLACK) * step, range.most)};
  return range.most > range.least && isfinite(round.most - round.least) ? round : range;
}
