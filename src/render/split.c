#include "render/split.h"

#include <math.h>

#define LEAST_PERCENT 20

/* On a logarithmic scale. Room past what was wished for is worth less. */
static double worth(double scale) {
  return log(MAX(scale, 0.01)) * (scale > 1 ? 0.3 : 1);
}

static double merit_of(const PlyWish *wish, double width, double height) {
  double across = width / MAX(wish->width, 1);
  double down = (height - wish->chrome) / MAX(wish->height, 1), scale = MIN(across, down);
  double lack = MAX(wish->min_width - width, 0) + MAX(wish->min_height - height, 0);
  if (!wish->is_elastic)
    return worth(scale) - (scale < wish->least_scale) - lack;
  gboolean is_cramped = across < wish->least_scale || down < 0.8 * wish->least_scale;
  gboolean shows_less = width < wish->least_width || height - wish->chrome < wish->least_height;
  return 0.6 * worth(across) + 0.5 * worth(down) - 0.4 * is_cramped - 0.5 * shows_less - lack;
}

PlySplit ply_split_choose(const PlyWish wishes[2], int width, int height) {
  PlySplit best = {0};
  double most = -INFINITY;
  for (int is_stacked = FALSE; is_stacked <= TRUE; is_stacked++)
    for (int percent = LEAST_PERCENT; percent <= 100 - LEAST_PERCENT; percent++) {
      int first = (is_stacked ? height : width) * percent / 100;
      double merit =
          is_stacked
              ? merit_of(&wishes[0], width, first) + merit_of(&wishes[1], width, height - first)
              : merit_of(&wishes[0], first, height) + merit_of(&wishes[1], width - first, height);
      /* Among splits that are as good, the most even. */
      merit -= ABS(percent - 50) * 1e-4;
      if (merit > most) {
        most = merit;
        best = (PlySplit){is_stacked, first};
      }
    }
  return best;
}
