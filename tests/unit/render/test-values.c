/* Values and arrows in cells, and the learning curve. */
#include "picture.h"
#include "render/board/readout.h"

static const PlyLook light = {0};
static const PlyLayer values = {"values", "Values"}, policy = {"policy", "Policy"};

static PlyScene *scene_of(int side) {
  PlyScene *scene = ply_scene_new((float)side, (float)side, TRUE);
  ply_scene_add(scene, &values,
                &(PlyShape){PLY_SHAPE_VALUE, PLY_ROLE_INK, PLY_STAY, .strength = 0.705F});
  ply_scene_add(scene, &values,
                &(PlyShape){PLY_SHAPE_VALUE, PLY_ROLE_INK, PLY_STAY, .x = 1, .strength = -0.5F});
  ply_scene_add(scene, &policy, &(PlyShape){PLY_SHAPE_ARROW, PLY_ROLE_INK, PLY_UP});
  return scene;
}

static void test_numbers_give_way_to_arrows_then_tint(void) {
  static const struct {
    int side;
    PlyLayerSet illegible;
  } cases[] = {{4, 0}, {25, PLY_LAYER_BIT(1)}, {100, PLY_LAYER_BIT(1) | PLY_LAYER_BIT(2)}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PlyScene) scene = scene_of(cases[i].side);
    PlyViewport viewport = ply_viewport_fit(scene, &light, 500, 500);
    g_auto(Picture) picture = picture_new(500, 500, light.theme);
    g_assert_cmphex(ply_board_draw(picture.cr, scene, &light, &viewport, NULL), ==,
                    cases[i].illegible);
    double y = viewport.y + 0.3 * viewport.unit;
    PlyColour good =
        ply_colour_unpack(picture_pixel(&picture, viewport.x + 0.15 * viewport.unit + 0.5, y));
    PlyColour bad = ply_colour_unpack(picture_pixel(&picture, viewport.x + 1.5 * viewport.unit, y));
    g_assert_cmpfloat(good.blue, >, good.red + 0.1);
    g_assert_cmpfloat(bad.red, >, bad.blue + 0.1);
  }
}

static void test_readout(void) {
  g_autoptr(PlyScene) scene = scene_of(100);
  ply_scene_add(scene, &values,
                &(PlyShape){PLY_SHAPE_VALUE, PLY_ROLE_INK, PLY_LEFT, .x = 2, .strength = -0.25F});
  g_autofree char *whole = ply_cell_readout(scene, 0, 0, "; ");
  g_autofree char *quarter = ply_cell_readout(scene, 2, 0, "; ");
  g_assert_cmpstr(whole, ==, "0,0; Values: 0.705; Policy: up");
  g_assert_cmpstr(quarter, ==, "2,0; Values: ←\u00a0−0.250");
}

static void test_curve_follows_the_step(void) {
  g_autoptr(PlyTrace) trace = ply_trace_new(0);
  ply_trace_name_curve(trace, "Sweep", "Change");
  for (int layer = 1; layer <= 5000; layer++) {
    ply_trace_step(trace, 0);
    ply_trace_plot(trace, layer);
  }
  for (int is_whole = FALSE; is_whole <= TRUE; is_whole++) {
    g_autoptr(PlyChart) chart =
        ply_chart_of_curve(ply_trace_get_curve(trace), is_whole ? PLY_STEP_END : 10);
    g_auto(Picture) picture = picture_new(400, 300, light.theme);
    guint32 ink = light_fill(PLY_ROLE_CHOSEN);
    ply_chart_draw(picture.cr, chart, &light, 400, 300, NULL);
    g_assert_cmpuint(picture_count(&picture, (PlyBox){0, 0, 220, 300}, ink), >, 0);
    g_assert_cmpint(picture_count(&picture, (PlyBox){220, 0, 180, 300}, ink) > 0, ==, is_whole);
  }
}

void add_value_tests(void) {
  g_test_add_func("/values/numbers-give-way-to-arrows-then-tint",
                  test_numbers_give_way_to_arrows_then_tint);
  g_test_add_func("/values/readout", test_readout);
  g_test_add_func("/values/curve-follows-the-step", test_curve_follows_the_step);
}
