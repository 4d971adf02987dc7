#include "picture.h"

static const PlyLook light = {0};

/* The middle of the pixels at which a point answers. */
static PlyPoint find_point(const PlyChart *chart, guint index) {
  PlyPoint sum = {0};
  float count = 0;
  for (int y = 0; y < 200; y += 8)
    for (int x = 0; x < 320; x += 8) {
      PlyChartHit hit;
      if (ply_chart_point_at(chart, &light, 320, 200, x, y, &hit) && hit.index == index) {
        sum = (PlyPoint){sum.x + (float)x, sum.y + (float)y};
        count++;
      }
    }
  g_assert_cmpfloat(count, >, 0);
  return (PlyPoint){sum.x / count, sum.y / count};
}

static void test_points_lie_in_proportion(void) {
  g_autoptr(PlyChart) chart = ply_chart_new("depth", "won");
  ply_chart_set_percent(chart, TRUE);
  guint series = ply_chart_add_series(chart, "a & <b>");
  ply_chart_add_point(chart, series, (PlyChartPoint){10, 0.9});
  ply_chart_add_point(chart, series, (PlyChartPoint){2, 0.1});
  ply_chart_add_point(chart, series, (PlyChartPoint){4, 0.5, 0.2, 0.8});
  PlyPoint right = find_point(chart, 0), left = find_point(chart, 1), middle = find_point(chart, 2);
  g_assert_true(left.x < right.x && left.y > right.y);
  g_assert_cmpfloat_with_epsilon((middle.x - left.x) / (right.x - left.x), 0.25, 0.03);
  g_assert_cmpfloat_with_epsilon((middle.y - left.y) / (right.y - left.y), 0.5, 0.04);

  g_auto(Picture) picture = picture_new(320, 200, PLY_THEME_LIGHT);
  ply_chart_draw(picture.cr, chart, &light, 320, 200, NULL);
  PlyBox marker = ply_box_around(middle.x, middle.y, 12, 12);
  g_assert_cmpuint(picture_count(&picture, marker, light_fill(PLY_ROLE_CHOSEN)), >, 20);
  PlyBox whisker = ply_box_around(middle.x, middle.y + 0.25 * (left.y - right.y), 12, 4);
  g_assert_cmpuint(picture_count(&picture, whisker, 0xffffff), <=, 44);
}

static void test_categories(void) {
  g_autoptr(PlyChart) chart = ply_chart_new(NULL, NULL);
  g_assert_cmpfloat(ply_chart_category(chart, "drop"), ==, 0);
  g_assert_cmpfloat(ply_chart_category(chart, "keep"), ==, 1);
  g_assert_cmpfloat(ply_chart_category(chart, "drop"), ==, 0);
}

static void test_odd_values(void) {
  static const PlyChartPoint points[] = {
      {1, NAN}, {0, 0}, {NAN, 1}, {1e15, -1e15, -INFINITY, INFINITY}, {1e-9, 1e-9}};
  for (guint i = 0; i < G_N_ELEMENTS(points); i++) {
    g_autoptr(PlyChart) chart = ply_chart_new("x", "y");
    ply_chart_add_point(chart, ply_chart_add_series(chart, NULL), points[i]);
    g_auto(Picture) picture = picture_new(320, 200, PLY_THEME_LIGHT);
    ply_chart_draw(picture.cr, chart, &light, 320, 200, NULL);
    guint ink = picture_count(&picture, (PlyBox){0, 0, 320, 200}, light_fill(PLY_ROLE_CHOSEN));
    g_assert_cmpint(ink > 0, ==, isfinite(points[i].x + points[i].y));
  }
}

void add_chart_tests(void) {
  g_test_add_func("/chart/proportion", test_points_lie_in_proportion);
  g_test_add_func("/chart/categories", test_categories);
  g_test_add_func("/chart/odd-values", test_odd_values);
}
