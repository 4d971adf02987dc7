/* A zoomed frame of the largest board against a whole frame of the usual one. Both have a tint and
 * a number in every cell, two trails and three badges. Every frame includes painting the
 * background. */
#include "render/board/board.h"
#include "support/support.h"

static const PlyLook look = {0};

typedef struct {
  cairo_t *cr;
  int width, height;
  const PlyScene *scene;
  PlyBoardCamera camera;
} BoardFrame;

static void add_player(PlyScene *scene, int seat, float x, float y, int length) {
  g_autofree PlyPoint *points = g_new(PlyPoint, length);
  for (int i = 0; i < length; i++)
    points[i] = (PlyPoint){x - (float)(length - 1 - i), y};
  ply_scene_add(scene, NULL,
                &(PlyShape){PLY_SHAPE_BODY, ply_role_player(seat), .width = 0.5F,
                            .n_points = length, .points = points});
  ply_scene_add(scene, NULL,
                &(PlyShape){PLY_SHAPE_HEAD, ply_role_player(seat), .x = x, .y = y, .text = "1"});
}

static PlyScene *flooded_board(int side) {
  PlyScene *scene = ply_scene_new((float)side, (float)side, TRUE);
  int middle = side / 2;
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++) {
      int distance = ABS(x - middle) + ABS(y - middle);
      g_autofree char *text = g_strdup_printf("%d", distance);
      PlyShape tint = {PLY_SHAPE_CELL, PLY_ROLE_REGION, .x = (float)x, .y = (float)y,
                       .strength = 1 - (float)distance / (float)(side + 1)};
      ply_scene_add(scene, NULL, &tint);
      ply_scene_add(scene, NULL,
                    &(PlyShape){PLY_SHAPE_NUMBER, PLY_ROLE_INK, .x = tint.x, tint.y, .text = text});
    }
  float head = (float)middle + 0.5F;
  add_player(scene, 0, head, head, middle);
  add_player(scene, 1, head, 2.5F, middle);
  for (PlyMove move = PLY_UP; move <= PLY_DOWN; move++)
    ply_scene_add(scene, NULL,
                  &(PlyShape){PLY_SHAPE_BADGE, .x = head + (float)ply_move_dx(move),
                              .y = head + (float)ply_move_dy(move), .text = "600"});
  return scene;
}

static void draw(gpointer data) {
  const BoardFrame *frame = data;
  cairo_set_source_rgb(frame->cr, 1, 1, 1);
  cairo_paint(frame->cr);
  PlyViewport viewport =
      ply_board_camera_view(&frame->camera, frame->scene, &look, frame->width, frame->height);
  if (ply_board_draw(frame->cr, frame->scene, &look, &viewport, NULL) != 0)
    g_error("Some numbers were left out, so the frames cannot be compared");
}

static void bench_picture(const PlyScene *usual, const PlyScene *largest, int width, int height) {
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  BoardFrame frame = {cairo_create(surface), width, height, usual};
  double whole = ply_bench_seconds(draw, &frame);
  g_print("%dx%d: whole 25x25 %.2f ms\n", width, height, 1e3 * whole);

  PlyViewport fitted = ply_viewport_fit(usual, &look, width, height);
  const struct {
    const char *name;
    double unit;
  } zooms[] = {{"cells of the same size", fitted.unit},
               {"as F zooms", ply_board_legible_unit(largest, &look)},
               {"cells of 20 pixels", 20},
               {"cells of 48 pixels", 48}};
  frame.scene = largest;
  fitted = ply_viewport_fit(largest, &look, width, height);
  for (guint i = 0; i < G_N_ELEMENTS(zooms); i++) {
    frame.camera = ply_board_camera_at(&fitted, largest, zooms[i].unit, (PlyPoint){128.5F, 128.5F});
    double zoomed = ply_bench_seconds(draw, &frame);
    g_print("  256x256, %s (%.0fx%.0f in view): %.2f ms, %.2f times (target 2)\n", zooms[i].name,
            frame.camera.width, frame.camera.height, 1e3 * zoomed, zoomed / whole);
  }
  cairo_destroy(frame.cr);
  cairo_surface_destroy(surface);
}

int main(void) {
  g_autoptr(PlyScene) usual = flooded_board(25), largest = flooded_board(256);
  bench_picture(usual, largest, 1920, 1080);
  bench_picture(usual, largest, 740, 560);
  bench_picture(usual, largest, 430, 520);
  return 0;
}
