#include "picture.h"
#include "render/board/labels.h"

static const PlyLook light = {0};

static Picture draw(const PlyScene *scene, const PlyLook *look, PlyViewport *viewport,
                    const PlyLayerToggles *toggles) {
  *viewport = ply_viewport_fit(scene, look, 480, 360);
  Picture picture = picture_new(480, 360, look->theme);
  ply_board_draw(picture.cr, scene, look, viewport, toggles);
  return picture;
}

static guint32 pixel_at(const Picture *picture, const PlyViewport *viewport, float x, float y) {
  PlyPoint pixel = ply_viewport_to_pixels(viewport, (PlyPoint){x, y});
  return picture_pixel(picture, pixel.x, pixel.y);
}

static void test_viewport(void) {
  static const int sides[][2] = {{2, 2}, {25, 25}, {256, 2}, {256, 256}, {160, 192}, {4096, 4096}};
  static const int pictures[][2] = {{64, 64}, {480, 300}, {300, 900}, {3840, 2160}};
  for (guint s = 0; s < G_N_ELEMENTS(sides); s++)
    for (guint p = 0; p < G_N_ELEMENTS(pictures); p++) {
      g_autoptr(PlyScene) scene = ply_scene_new((float)sides[s][0], (float)sides[s][1], s < 4);
      PlyViewport viewport = ply_viewport_fit(scene, &light, pictures[p][0], pictures[p][1]);
      PlyPoint corner = ply_viewport_to_pixels(&viewport, (PlyPoint){scene->width, scene->height});
      g_assert_true(viewport.x > 0 && viewport.y > 0);
      g_assert_true(corner.x < pictures[p][0] && corner.y < pictures[p][1]);
      g_assert_cmpfloat(
          MAX((corner.x - viewport.x) / pictures[p][0], (corner.y - viewport.y) / pictures[p][1]),
          >, 0.3);
      PlyPoint back = ply_viewport_to_board(&viewport, corner.x, corner.y);
      g_assert_cmpfloat_with_epsilon(back.x, scene->width, 0.01);
      g_assert_cmpfloat_with_epsilon(back.y, scene->height, 0.01);
    }
}

/* The sides take each way of painting: rounded cells, a ruled image, a bare image. */
static void test_cells_are_where_they_belong(void) {
  static const int sides[] = {5, 30, 100};
  for (guint s = 0; s < G_N_ELEMENTS(sides); s++) {
    int side = sides[s];
    g_autoptr(PlyScene) scene = ply_scene_new((float)side, (float)side - 1, TRUE);
    for (int cell = 0; cell < side * (side - 1); cell += 7) {
      div_t place = div(cell, side);
      ply_scene_add(scene, NULL,
                    &(PlyShape){PLY_SHAPE_CELL, PLY_ROLE_WALL, .style = PLY_STYLE_SOLID,
                                .x = (float)place.rem, .y = (float)place.quot});
    }
    PlyViewport viewport;
    g_auto(Picture) picture = draw(scene, &light, &viewport, NULL);
    for (int cell = 0; cell < side * (side - 1); cell++) {
      div_t place = div(cell, side);
      g_assert_cmphex(pixel_at(&picture, &viewport, place.rem + 0.5F, place.quot + 0.5F), ==,
                      cell % 7 ? 0xf0f0f2 : light_fill(PLY_ROLE_WALL));
    }
  }
}

static void test_snake(void) {
  g_autoptr(PlyExplanation) explanation = explain_the_trap();
  g_autoptr(PlyScene) scene = ply_state_describe(explanation->match->state, 0);
  PlyViewport viewport;
  g_auto(Picture) picture = draw(scene, &light, &viewport, NULL);
  static const char *const rows[] = {"......", ".ss...", "..ss..", "ssas..", "s..s..", "ssss.."};
  for (int y = 0; y < 6; y++)
    for (int x = 0; x < 6; x++)
      g_assert_cmphex(pixel_at(&picture, &viewport, x + 0.5F, y + 0.5F), ==,
                      rows[y][x] == 's'   ? light_fill(PLY_ROLE_SOLO)
                      : rows[y][x] == 'a' ? light_fill(PLY_ROLE_PRIZE)
                                          : 0xf0f0f2);
  /* The tail is thinner than the body. */
  g_assert_cmphex(pixel_at(&picture, &viewport, 1.4F, 1.27F), ==, 0xf0f0f2);
  g_assert_cmphex(pixel_at(&picture, &viewport, 1.4F, 5.27F), ==, light_fill(PLY_ROLE_SOLO));
}

static PlyShape sample(PlyShapeKind kind, guint style) {
  static const PlyPoint points[] = {{1.5F, 1.5F}, {2.5F, 1.5F}, {2.5F, 2.5F}};
  gboolean is_box = kind == PLY_SHAPE_ZONE || kind == PLY_SHAPE_BLOCK;
  return (PlyShape){kind,          PLY_ROLE_CHOSEN,  PLY_RIGHT,       .style = style,
                    .x = 1,        .y = 1,           .width = is_box, .height = is_box,
                    .n_points = 3, .points = points, .text = "7"};
}

static Picture draw_one(PlyShape shape, PlyTheme theme, const PlyLayer *layer,
                        const PlyLayerToggles *toggles) {
  g_autoptr(PlyScene) scene = ply_scene_new(4, 4, TRUE);
  ply_scene_add(scene, layer, &shape);
  PlyViewport viewport;
  return draw(scene, &(PlyLook){theme}, &viewport, toggles);
}

static void test_every_kind_obeys_its_layer(void) {
  const PlyLayer layer = {"extra", "Extra", .hidden = TRUE};
  g_autoptr(PlyLayerToggles) toggles = ply_layer_toggles_new();
  g_autoptr(PlyScene) empty = ply_scene_new(4, 4, TRUE);
  PlyViewport viewport;
  g_auto(Picture) blank = draw(empty, &light, &viewport, NULL);
  for (PlyShapeKind kind = 0; kind < PLY_N_SHAPE_KINDS; kind++) {
    g_auto(Picture) hidden = draw_one(sample(kind, 0), PLY_THEME_LIGHT, &layer, NULL);
    g_assert_true(pictures_are_equal(&hidden, &blank));
    for (int is_shown = FALSE; is_shown <= TRUE; is_shown++) {
      ply_layer_toggles_set(toggles, "extra", is_shown);
      g_auto(Picture) picture = draw_one(sample(kind, 0), PLY_THEME_LIGHT, &layer, toggles);
      g_assert_cmpint(pictures_are_equal(&picture, &blank), ==, !is_shown);
    }
  }
}

static void test_every_style_shows(void) {
  static const guint pairs[][2] = {
      {PLY_SHAPE_CELL, PLY_STYLE_SOLID},   {PLY_SHAPE_CELL, PLY_STYLE_OUTLINE},
      {PLY_SHAPE_ZONE, PLY_STYLE_OUTLINE}, {PLY_SHAPE_BADGE, PLY_STYLE_OUTLINE},
      {PLY_SHAPE_CELL, PLY_STYLE_HATCHED}, {PLY_SHAPE_ZONE, PLY_STYLE_HATCHED},
      {PLY_SHAPE_PATH, PLY_STYLE_DASHED},  {PLY_SHAPE_PATH, PLY_STYLE_ARROW},
      {PLY_SHAPE_BODY, PLY_STYLE_TAPERED}, {PLY_SHAPE_BADGE, PLY_STYLE_STRONG},
      {PLY_SHAPE_TEXT, PLY_STYLE_STRONG},  {PLY_SHAPE_NUMBER, PLY_STYLE_AIMED},
      {PLY_SHAPE_TEXT, PLY_STYLE_AIMED},   {PLY_SHAPE_BADGE, PLY_STYLE_AIMED},
  };
  for (guint i = 0; i < G_N_ELEMENTS(pairs) + PLY_N_SHAPE_KINDS; i++) {
    PlyShapeKind kind = i < G_N_ELEMENTS(pairs) ? pairs[i][0] : i - G_N_ELEMENTS(pairs);
    guint style = i < G_N_ELEMENTS(pairs) ? pairs[i][1] : PLY_STYLE_GHOST;
    g_auto(Picture) plain = draw_one(sample(kind, 0), PLY_THEME_LIGHT, NULL, NULL);
    g_auto(Picture) styled = draw_one(sample(kind, style), PLY_THEME_LIGHT, NULL, NULL);
    if (pictures_are_equal(&plain, &styled))
      g_error("Style %#x does not show on kind %d", style, kind);
  }
}

static void test_print_tells_regions_apart(void) {
  for (PlyRole first = PLY_ROLE_PLAYER; first < PLY_N_ROLES; first++)
    for (PlyRole second = PLY_ROLE_PLAYER; second < first; second++) {
      g_auto(Picture) a = draw_one((PlyShape){PLY_SHAPE_CELL, first}, PLY_THEME_PRINT, NULL, NULL);
      g_auto(Picture) b = draw_one((PlyShape){PLY_SHAPE_CELL, second}, PLY_THEME_PRINT, NULL, NULL);
      g_assert_false(pictures_are_equal(&a, &b));
    }
}

static void test_number_on_a_dark_cell_is_light(void) {
  g_autoptr(PlyScene) scene = ply_scene_new(2, 2, TRUE);
  ply_scene_add(scene, NULL, &(PlyShape){PLY_SHAPE_CELL, PLY_ROLE_WALL, .style = PLY_STYLE_SOLID});
  ply_scene_add(scene, NULL, &(PlyShape){PLY_SHAPE_NUMBER, PLY_ROLE_INK, .text = "14"});
  PlyViewport viewport;
  g_auto(Picture) picture = draw(scene, &light, &viewport, NULL);
  PlyBox cell = {viewport.x, viewport.y, viewport.unit, viewport.unit};
  g_assert_cmpuint(picture_count(&picture, ply_box_grow(cell, -viewport.unit / 4), 0xffffff), >, 9);
}

static void test_no_number_peeps_from_under_a_badge(void) {
  g_autoptr(PlyScene) scene = ply_scene_new(8, 8, TRUE);
  ply_scene_add(scene, NULL, &(PlyShape){PLY_SHAPE_BADGE, .x = 3, .y = 1.5F, .text = "85"});
  PlyViewport viewport;
  g_auto(Picture) alone = draw(scene, &light, &viewport, NULL);
  ply_scene_add(scene, NULL, &(PlyShape){PLY_SHAPE_NUMBER, .x = 3, .y = 1, .text = "123"});
  g_auto(Picture) both = draw(scene, &light, &viewport, NULL);
  g_assert_true(pictures_are_equal(&alone, &both));
}

static void test_a_later_number_covers_an_earlier(void) {
  g_autoptr(PlyScene) last = ply_scene_new(8, 8, TRUE), both = ply_scene_new(8, 8, TRUE);
  ply_scene_add(both, NULL, &(PlyShape){PLY_SHAPE_NUMBER, .x = 3, .y = 1, .text = "888"});
  ply_scene_add(both, NULL, &(PlyShape){PLY_SHAPE_NUMBER, .x = 3, .y = 1, .text = "1"});
  ply_scene_add(last, NULL, &(PlyShape){PLY_SHAPE_NUMBER, .x = 3, .y = 1, .text = "1"});
  PlyViewport viewport;
  g_auto(Picture) one = draw(last, &light, &viewport, NULL);
  g_auto(Picture) other = draw(both, &light, &viewport, NULL);
  g_assert_true(pictures_are_equal(&one, &other));
}

static void test_a_cell_just_off_the_board(void) {
  g_autoptr(PlyScene) scene = ply_scene_new(8, 8, TRUE);
  PlyViewport viewport;
  g_auto(Picture) bare = draw(scene, &light, &viewport, NULL);
  ply_scene_add(scene, NULL,
                &(PlyShape){PLY_SHAPE_CELL, PLY_ROLE_DANGER, .x = -1, .y = 2, .strength = 1});
  g_auto(Picture) marked = draw(scene, &light, &viewport, NULL);
  for (int row = 0; row < 8; row++) {
    float y = (float)row + 0.3F;
    g_assert_cmpint(pixel_at(&bare, &viewport, -0.15F, y) !=
                        pixel_at(&marked, &viewport, -0.15F, y),
                    ==, row == 2);
    g_assert_cmphex(pixel_at(&marked, &viewport, 0.5F, y), ==, 0xf0f0f2);
  }
}

static void assert_labels_are_clear(const PlyScene *scene, const PlyLook *look, int width,
                                    int height, guint n_wanted) {
  PlyViewport viewport = ply_viewport_fit(scene, look, width, height);
  g_auto(PlyCanvas) canvas = ply_canvas_new(NULL, scene, look, &viewport, NULL);
  g_autoptr(GArray) labels = ply_labels_place(&canvas);
  g_assert_cmpuint(labels->len, >=, n_wanted);
  for (guint i = 0; i < labels->len; i++) {
    const PlyLabel *label = &g_array_index(labels, PlyLabel, i);
    PlyBox box = label->box;
    g_assert_true(box.x >= 0 && box.y >= 0);
    g_assert_true(box.x + box.width <= width && box.y + box.height <= height);
    if (scene->surround.n_players > 0)
      g_assert_cmpfloat(viewport.roster == PLY_ROSTER_BESIDE
                            ? box.x + box.width - canvas.board.x - canvas.board.width
                            : 2 * (box.y + box.height - canvas.board.y - canvas.board.height),
                        <, 1.4 * canvas.type_size);
    for (guint j = 0; j < i; j++)
      g_assert_false(ply_boxes_meet(box, g_array_index(labels, PlyLabel, j).box));
    const GPtrArray *heads = canvas.shapes[PLY_SHAPE_HEAD];
    for (guint h = 0; h < heads->len; h++)
      g_assert_false(ply_boxes_meet(box, ply_canvas_piece_box(&canvas, heads->pdata[h])));
  }
}

static void test_badges_keep_clear(void) {
  static const int sides[] = {2, 6, 25, 256};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < 160; round++) {
    int side = sides[round % 4];
    g_autoptr(PlyScene) scene = ply_scene_new((float)side, (float)side, TRUE);
    scene->surround.n_players = round % 5 == 0 ? 2 : 0;
    /* Two heads in three lie by an edge. */
    float x = (float)CLAMP(g_rand_int_range(random, -side, 2 * side), 0, side - 1) + 0.5F;
    float y = (float)CLAMP(g_rand_int_range(random, -side, 2 * side), 0, side - 1) + 0.5F;
    ply_scene_add(scene, NULL, &(PlyShape){PLY_SHAPE_HEAD, .x = x, .y = y, .text = "1"});
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      g_autofree char *text = g_strdup_printf("→ %d", g_rand_int_range(random, 0, side * side));
      ply_scene_add(scene, NULL,
                    &(PlyShape){PLY_SHAPE_BADGE, .style = move ? 0 : PLY_STYLE_STRONG,
                                .x = x + ply_move_dx(move), .y = y + ply_move_dy(move),
                                .text = text});
    }
    PlyLook look = {.scale = round % 3 ? 1 : PLY_PRESENTATION_SCALE};
    assert_labels_are_clear(scene, &look, g_rand_int_range(random, 400, 1200),
                            g_rand_int_range(random, 280, 900), 4);
  }
}

static void test_long_words_beside_a_court(void) {
  g_autoptr(PlyScene) scene = ply_scene_new(160, 192, FALSE);
  static const char *const texts[] = {"hors de portée", "Anticonstitutionnellement", "<b>a</b>"};
  for (int i = 0; i < 6; i++)
    ply_scene_add(scene, NULL,
                  &(PlyShape){PLY_SHAPE_TEXT, .direction = i < 3 ? PLY_LEFT : PLY_RIGHT,
                              .style = PLY_STYLE_AIMED, .x = i < 3 ? 0 : 160,
                              .text = texts[i % 3]});
  assert_labels_are_clear(scene, &light, 400, 500, 6);
}

static void test_text_is_not_markup(void) {
  g_auto(PlyPen) pen = ply_pen_new(NULL, &light);
  PlyTextStyle type = {.size = 12};
  double bare = ply_pen_set(&pen, "a", type).width;
  g_assert_cmpfloat(ply_pen_set(&pen, "<i>a</i>", type).width, >, 4 * bare);
  g_assert_cmpfloat(ply_pen_set(&pen, "a\xff", type).width, >, bare);
}

static void test_wild_shapes_are_skipped(void) {
  static const float wild[] = {NAN, INFINITY, -1e30F};
  g_autoptr(PlyScene) scene = ply_scene_new(4, 4, TRUE);
  PlyViewport viewport;
  g_auto(Picture) blank = draw(scene, &light, &viewport, NULL);
  for (PlyShapeKind kind = 0; kind < PLY_N_SHAPE_KINDS; kind++)
    for (guint i = 0; i < G_N_ELEMENTS(wild); i++) {
      PlyShape shape = sample(kind, PLY_STYLE_DASHED);
      shape.x = wild[i];
      ply_scene_add(scene, NULL, &shape);
    }
  g_auto(Picture) picture = draw(scene, &light, &viewport, NULL);
  g_assert_true(pictures_are_equal(&picture, &blank));
}

static void test_handle(void) {
  g_autoptr(PlyScene) scene = ply_scene_new(160, 192, FALSE);
  /* It runs from right to left, as player 1's does. */
  ply_scene_add(scene, NULL,
                &(PlyShape){PLY_SHAPE_HANDLE, .x = 120, .y = 160, .width = -160, .text = "1/4",
                            .param = "zone"});
  PlyViewport viewport = ply_viewport_fit(scene, &light, 600, 500);
  PlyPoint line = ply_viewport_to_pixels(&viewport, (PlyPoint){120, 100});
  const PlyShape *handle = ply_board_handle_at(scene, &light, &viewport, NULL, line.x + 3, line.y);
  g_assert_true(handle == ply_scene_shape(scene, 0));
  g_assert_null(ply_board_handle_at(scene, &light, &viewport, NULL, line.x + 20, line.y));
  g_assert_nonnull(
      ply_board_handle_at(scene, &light, &viewport, NULL, line.x + 20, viewport.y - 5));
  g_assert_cmpfloat_with_epsilon(ply_board_handle_value(handle, &viewport, line.x), 0.25, 1e-4);
  g_assert_cmpfloat(ply_board_handle_value(handle, &viewport, 0), ==, 1);
  g_assert_cmpfloat(ply_board_handle_value(handle, &viewport, 600), ==, 0);
}

static void test_swatch_has_the_colour_on_the_board(void) {
  const PlyLayer layer = {"line", "Line", .role = PLY_ROLE_FOCUS};
  g_autoptr(PlyScene) scene = ply_scene_new(4, 4, TRUE);
  PlyShape path = sample(PLY_SHAPE_PATH, 0);
  ply_scene_add(scene, &layer, &path);
  g_auto(Picture) picture = picture_new(20, 20, PLY_THEME_LIGHT);
  ply_board_draw_swatch(picture.cr, scene, &layer, &light, 20);
  g_assert_cmphex(picture_pixel(&picture, 10, 10), ==, light_fill(path.role));
}

void add_board_tests(void) {
  g_test_add_func("/board/viewport", test_viewport);
  g_test_add_func("/board/cells", test_cells_are_where_they_belong);
  g_test_add_func("/board/snake", test_snake);
  g_test_add_func("/board/layers", test_every_kind_obeys_its_layer);
  g_test_add_func("/board/styles", test_every_style_shows);
  g_test_add_func("/board/print", test_print_tells_regions_apart);
  g_test_add_func("/board/number-on-dark", test_number_on_a_dark_cell_is_light);
  g_test_add_func("/board/number-under-badge", test_no_number_peeps_from_under_a_badge);
  g_test_add_func("/board/later-number", test_a_later_number_covers_an_earlier);
  g_test_add_func("/board/rim", test_a_cell_just_off_the_board);
  g_test_add_func("/board/badges", test_badges_keep_clear);
  g_test_add_func("/board/long-words", test_long_words_beside_a_court);
  g_test_add_func("/board/not-markup", test_text_is_not_markup);
  g_test_add_func("/board/wild-shapes", test_wild_shapes_are_skipped);
  g_test_add_func("/board/handle", test_handle);
  g_test_add_func("/board/swatch", test_swatch_has_the_colour_on_the_board);
}
