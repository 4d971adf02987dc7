/* A board's camera, and what a board says of itself. */
#include "picture.h"
#include "render/board/labels.h"
#include "render/board/map.h"
#include "render/board/readout.h"

#define WIDTH 430
#define HEIGHT 520

static const PlyLook light = {0};

static PlyViewport view(const PlyBoardCamera *camera, const PlyScene *scene) {
  return ply_board_camera_view(camera, scene, &light, WIDTH, HEIGHT);
}

static PlyBoardCamera camera_at(const PlyScene *scene, double unit, float x, float y) {
  PlyViewport whole = ply_viewport_fit(scene, &light, WIDTH, HEIGHT);
  return ply_board_camera_at(&whole, scene, unit, (PlyPoint){x, y});
}

static PlyViewport view_at(const PlyScene *scene, double unit, float x, float y) {
  PlyBoardCamera camera = camera_at(scene, unit, x, y);
  return view(&camera, scene);
}

static void test_the_pointer_keeps_its_place(void) {
  g_autoptr(PlyScene) scene = ply_scene_new(256, 256, TRUE);
  PlyBoardCamera camera = camera_at(scene, 4, 128, 128);
  PlyViewport viewport = view(&camera, scene);
  for (int notch = 0; notch < 30; notch++) {
    PlyPoint pointed = ply_viewport_to_board(&viewport, 120, 300);
    double unit = ply_board_camera_unit(&camera, &viewport, scene);
    camera = ply_board_camera_zoom(&viewport, scene, 1.25 * unit, 120, 300);
    viewport = view(&camera, scene);
    g_assert_cmpfloat_with_epsilon(ply_viewport_to_pixels(&viewport, pointed).x, 120, 0.6);
    g_assert_cmpfloat_with_epsilon(ply_viewport_to_pixels(&viewport, pointed).y, 300, 0.6);
  }
  g_assert_cmpfloat_with_epsilon(viewport.window.width / viewport.unit, 3, 0.05);
  camera = ply_board_camera_zoom(&viewport, scene, 1, 120, 300);
  g_assert_false(view(&camera, scene).is_zoomed);
}

static void test_panning_stops_at_the_edges(void) {
  g_autoptr(PlyScene) scene = ply_scene_new(100, 100, TRUE);
  PlyBoardCamera camera = camera_at(scene, 20, 50, 50);
  PlyViewport before = view(&camera, scene);
  camera.follows = TRUE;
  ply_board_camera_pan(&camera, &before, 33, -7);
  PlyViewport after = view(&camera, scene);
  g_assert_true(after.x == before.x + 33 && after.y == before.y - 7 && !camera.follows);
  ply_board_camera_pan(&camera, &after, 1e4, -1e4);
  after = view(&camera, scene);
  g_assert_true(after.x == after.window.x && after.y + 100 * 20 == HEIGHT);
}

static void test_every_cell_can_be_revealed(void) {
  g_autoptr(PlyScene) scene = ply_scene_new(40, 33, TRUE);
  PlyBoardCamera camera = camera_at(scene, 30, 0, 0);
  for (int i = 0; i < 40 * 33; i++) {
    div_t cell = div(i * 7 % (40 * 33), 40);
    PlyPoint centre = {(float)cell.rem + 0.5F, (float)cell.quot + 0.5F};
    PlyViewport viewport = view(&camera, scene);
    ply_board_camera_reveal(&camera, &viewport, scene, centre);
    viewport = view(&camera, scene);
    PlyPoint at = ply_viewport_to_pixels(&viewport, centre);
    g_assert_true(ply_box_holds(ply_box_grow(viewport.window, -14), at.x, at.y));
    g_assert_false(
        ply_boxes_meet(ply_map_box(scene, &viewport), ply_box_around(at.x, at.y, 28, 28)));
    g_assert_false(ply_board_camera_reveal(&camera, &viewport, scene, centre));
  }
}

/* Row 60 holds a trail that leaves the view and comes back. */
static void test_zoomed_cells_are_where_they_belong(void) {
  static const PlyPoint trail[] = {{50.5F, 60.5F}, {0.5F, 60.5F},  {0.5F, 0.5F},
                                   {99.5F, 0.5F},  {99.5F, 60.5F}, {52.5F, 60.5F}};
  g_autoptr(PlyScene) scene = ply_scene_new(100, 90, TRUE);
  for (int cell = 0; cell < 100 * 90; cell += 7)
    ply_scene_add(scene, NULL,
                  &(PlyShape){PLY_SHAPE_CELL, PLY_ROLE_WALL, .style = PLY_STYLE_SOLID,
                              .x = (float)(cell % 100), .y = floorf((float)cell / 100)});
  ply_scene_add(scene, NULL,
                &(PlyShape){PLY_SHAPE_BODY, PLY_ROLE_SOLO, .n_points = 6, .points = trail});
  for (int unit = 9; unit < 60; unit *= 2) {
    PlyViewport viewport = view_at(scene, unit, 51.3F, 58.6F);
    g_auto(Picture) picture = picture_new(WIDTH, HEIGHT, light.theme);
    ply_board_draw(picture.cr, scene, &light, &viewport, NULL);
    for (int cell = 0; cell < 100 * 90; cell++) {
      div_t place = div(cell, 100);
      PlyPoint at =
          ply_viewport_to_pixels(&viewport, (PlyPoint){place.rem + 0.5F, place.quot + 0.5F});
      if (!ply_box_holds(ply_box_grow(viewport.window, -1), at.x, at.y) ||
          ply_box_holds(ply_box_grow(ply_map_box(scene, &viewport), 5), at.x, at.y))
        continue;
      g_assert_cmphex(picture_pixel(&picture, at.x, at.y), ==,
                      place.quot == 60 && place.rem != 51 ? light_fill(PLY_ROLE_SOLO)
                      : cell % 7                          ? 0xf0f0f2
                                                          : light_fill(PLY_ROLE_WALL));
    }
  }
}

static void test_the_map_shows_a_head_out_of_view(void) {
  g_autoptr(PlyScene) scene = ply_scene_new(200, 100, TRUE);
  ply_scene_add(scene, NULL, &(PlyShape){PLY_SHAPE_HEAD, PLY_ROLE_SOLO, .x = 150, .y = 25});
  ply_scene_add(scene, NULL, &(PlyShape){PLY_SHAPE_BADGE, .x = 151, .y = 25, .text = "far"});
  PlyViewport viewport = view_at(scene, 20, 10, 90);
  g_auto(Picture) picture = picture_new(WIDTH, HEIGHT, light.theme);
  g_assert_cmpuint(ply_board_draw(picture.cr, scene, &light, &viewport, NULL), ==, 0);
  PlyBox map = ply_map_box(scene, &viewport);
  double x = map.x + 0.75 * map.width, y = map.y + 0.25 * map.height;
  g_assert_cmphex(picture_pixel(&picture, x, y), ==, light_fill(PLY_ROLE_SOLO));
  g_assert_cmpfloat_with_epsilon(ply_map_to_board(scene, &viewport, x, y).x, 150, 0.01);
  g_assert_cmpuint(picture_count(&picture, viewport.window, light_fill(PLY_ROLE_NEUTRAL)), ==, 0);
}

/* A layer either changes the picture or says that it cannot. */
static void test_small_numbers_say_so(void) {
  static const PlyLayer ranks = {"ranks", "Ranks"}, costs = {"costs", "Costs"};
  g_autoptr(PlyScene) scene = ply_scene_new(256, 256, TRUE);
  ply_scene_add(scene, &ranks, &(PlyShape){PLY_SHAPE_NUMBER, .x = 9, .y = 9, .text = "88"});
  ply_scene_add(scene, &costs,
                &(PlyShape){PLY_SHAPE_NUMBER, .direction = PLY_UP, .style = PLY_STYLE_AIMED, .x = 8,
                            .y = 9, .text = "88"});
  g_autoptr(PlyLayerToggles) toggles = ply_layer_toggles_new();
  for (int unit = 1; unit < 32; unit++) {
    PlyViewport viewport = view_at(scene, unit, 9, 9);
    g_auto(Picture) both = picture_new(WIDTH, HEIGHT, light.theme);
    PlyLayerSet illegible = ply_board_draw(both.cr, scene, &light, &viewport, NULL);
    for (int layer = 1; layer <= 2; layer++) {
      ply_layer_toggles_set(toggles, "ranks", layer != 1);
      ply_layer_toggles_set(toggles, "costs", layer != 2);
      g_auto(Picture) one = picture_new(WIDTH, HEIGHT, light.theme);
      g_assert_false(ply_board_draw(one.cr, scene, &light, &viewport, toggles) &
                     PLY_LAYER_BIT(layer));
      g_assert_cmpint(pictures_are_equal(&one, &both), ==, (illegible & PLY_LAYER_BIT(layer)) != 0);
    }
    g_autofree char *notice = ply_illegible_notice(scene, illegible);
    g_assert_cmpstr(notice, ==,
                    unit < 13   ? "Too small to read: Ranks, Costs"
                    : unit < 26 ? "Too small to read: Costs"
                                : NULL);
  }
  PlyViewport near = view_at(scene, ply_board_legible_unit(scene, &light), 9, 9);
  g_assert_cmpuint(ply_board_find_illegible(scene, &light, &near, NULL), ==, 0);
}

static void test_a_figure_says_so_too(void) {
  g_autoptr(PlyScene) scene = ply_scene_new(256, 256, TRUE);
  ply_scene_add(scene, &(PlyLayer){"ranks", "Ranks"},
                &(PlyShape){PLY_SHAPE_NUMBER, .x = 9, .y = 9, .text = "888"});
  PlyFigure figure = {.scene = scene};
  g_autofree char *notice = ply_figure_notice(&figure);
  g_assert_true(g_str_has_prefix(notice, "Too small to read: Ranks."));
  figure.camera = (PlyBoardCamera){60, 30, {9, 9}};
  g_assert_null(ply_figure_notice(&figure));
}

static void assert_cell_is_clear(const GArray *labels, const PlyViewport *viewport,
                                 PlyPoint centre) {
  PlyPoint at = ply_viewport_to_pixels(viewport, centre);
  g_assert_false(
      ply_labels_meet(labels, ply_box_around(at.x, at.y, viewport->unit, viewport->unit)));
}

/* A trail winds over the top rows, up to nearly all of them. */
static void test_badges_leave_the_play_in_view(void) {
  for (int length = 1; length < 25 * 25; length += 13) {
    g_autoptr(PlyScene) scene = ply_scene_new(25, 25, TRUE);
    g_autofree PlyPoint *trail = g_new(PlyPoint, length);
    for (int i = 0; i < length; i++) {
      div_t place = div(i, 25);
      trail[i] = (PlyPoint){(float)(place.quot % 2 ? 24 - place.rem : place.rem) + 0.5F,
                            (float)place.quot + 0.5F};
    }
    PlyPoint head = trail[length - 1], apple = {head.x, MIN(head.y + 3, 24.5F)};
    ply_scene_add(scene, NULL, &(PlyShape){PLY_SHAPE_BODY, .n_points = length, .points = trail});
    ply_scene_add(scene, NULL, &(PlyShape){PLY_SHAPE_HEAD, .x = head.x, .y = head.y});
    ply_scene_add(scene, NULL, &(PlyShape){PLY_SHAPE_PRIZE, .x = apple.x, .y = apple.y});
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      ply_scene_add(scene, NULL,
                    &(PlyShape){PLY_SHAPE_BADGE, .x = head.x + (float)ply_move_dx(move),
                                .y = head.y + (float)ply_move_dy(move), .text = "→ 125"});
    PlyViewport viewport = ply_viewport_fit(scene, &light, 700, 300);
    g_auto(PlyCanvas) canvas = ply_canvas_new(NULL, scene, &light, &viewport, NULL);
    g_autoptr(GArray) labels = ply_labels_place(&canvas);
    g_assert_cmpuint(labels->len, ==, 4);
    for (int i = 0; i < length; i++)
      assert_cell_is_clear(labels, &viewport, trail[i]);
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      assert_cell_is_clear(
          labels, &viewport,
          (PlyPoint){head.x + (float)ply_move_dx(move), head.y + (float)ply_move_dy(move)});
    assert_cell_is_clear(labels, &viewport, apple);
  }
}

static void assert_readout(const PlyScene *scene, int x, int y, const char *expected) {
  g_autofree char *text = ply_cell_readout(scene, x, y, " · ");
  g_assert_cmpstr(text, ==, expected);
}

static void test_readout(void) {
  static const PlyLayer owners = {"owners", "Owners"}, rooms = {"rooms", "Rooms"},
                        open = {"open", "Open"}, way = {"way", "Way"},
                        costs = {"costs", "Costs", .hidden = TRUE};
  static const PlyPoint corner[] = {{0.5F, 3.5F}, {3.5F, 3.5F}, {3.5F, 1.5F}};
  static const PlyPoint trail[] = {{0.5F, 0.5F}, {1.5F, 0.5F}};
  const struct {
    const PlyLayer *layer;
    PlyShape shape;
  } shapes[] = {
      {&owners, {PLY_SHAPE_CELL, PLY_ROLE_PLAYER, .x = 1, .y = 1}},
      {&owners, {PLY_SHAPE_CELL, PLY_ROLE_PLAYER + 1, .x = 1, .y = 1}},
      {&rooms, {PLY_SHAPE_CELL, PLY_ROLE_REGION, .x = 1, .y = 2}},
      {&rooms, {PLY_SHAPE_CELL, PLY_ROLE_REGION + 1, .x = 2, .y = 2}},
      {&open, {PLY_SHAPE_CELL, PLY_ROLE_REGION + 1, .x = 2, .y = 2}},
      {&way, ply_shape_path(PLY_ROLE_CHOSEN, 0, 0, corner, 3)},
      {&costs,
       {PLY_SHAPE_NUMBER, .direction = PLY_DOWN, .style = PLY_STYLE_AIMED, 1, 1, .text = "5"}},
      {&costs, {PLY_SHAPE_NUMBER, .x = 1, .y = 1, .text = "99"}},
      {&costs, {PLY_SHAPE_NUMBER, .x = 1, .y = 1, .text = "12"}},
      {NULL, {PLY_SHAPE_BODY, PLY_ROLE_PLAYER, .n_points = 2, .points = trail}},
      {NULL, {PLY_SHAPE_HEAD, PLY_ROLE_PLAYER, .x = 1.5F, .y = 0.5F}},
      {NULL, {PLY_SHAPE_PRIZE, .x = 3.5F, .y = 1.5F}},
      {NULL, {PLY_SHAPE_CELL, PLY_ROLE_WALL, .x = 3}},
      {NULL, {PLY_SHAPE_CELL, PLY_ROLE_FOCUS, .style = PLY_STYLE_OUTLINE, .x = 2}},
  };
  g_autoptr(PlyScene) scene = ply_scene_new(4, 4, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS(shapes); i++)
    ply_scene_add(scene, shapes[i].layer, &shapes[i].shape);
  assert_readout(scene, 0, 0, "0,0 · Trail of player 1");
  assert_readout(scene, 1, 0, "1,0 · Head of player 1");
  assert_readout(scene, 2, 0, "2,0");
  assert_readout(scene, 3, 0, "3,0 · Wall");
  assert_readout(scene, 1, 1, "1,1 · Owners: player 2 · Costs: 12, 5 below");
  assert_readout(scene, 2, 2, "2,2 · Rooms: region 2 · Open: yes");
  assert_readout(scene, 2, 3, "2,3 · Way: on the path");
  assert_readout(scene, 3, 1, "3,1 · Apple · Way: on the path");
  assert_readout(scene, 4, 0, NULL);
  assert_readout(scene, 0, -1, NULL);
}

void add_zoom_tests(void) {
  g_test_add_func("/zoom/pointer", test_the_pointer_keeps_its_place);
  g_test_add_func("/zoom/pan", test_panning_stops_at_the_edges);
  g_test_add_func("/zoom/reveal", test_every_cell_can_be_revealed);
  g_test_add_func("/zoom/cells", test_zoomed_cells_are_where_they_belong);
  g_test_add_func("/zoom/map", test_the_map_shows_a_head_out_of_view);
  g_test_add_func("/zoom/small-numbers", test_small_numbers_say_so);
  g_test_add_func("/zoom/figure", test_a_figure_says_so_too);
  g_test_add_func("/zoom/badges", test_badges_leave_the_play_in_view);
  g_test_add_func("/zoom/readout", test_readout);
}
