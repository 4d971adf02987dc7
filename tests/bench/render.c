/* Frames of 1920x1080, each beside the obvious way to draw the same with cairo and Pango. Every
 * frame includes painting the background. */
#include "render/board/board.h"
#include "render/pen.h"
#include "render/tree/picture.h"
#include "support/support.h"

#define WIDTH 1920
#define HEIGHT 1080
#define SIDE 64

static const PlyLook look = {0};

typedef struct {
  cairo_t *cr;
  const PlyScene *scene;
  const PlyDiagram *diagram;
  PlyCamera camera;
  PlyBox *boxes; /* by node, for the naive drawing */
} Frame;

static void clear(cairo_t *cr) {
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_paint(cr);
}

static void draw_board(gpointer data) {
  const Frame *frame = data;
  clear(frame->cr);
  PlyViewport viewport = ply_viewport_fit(frame->scene, &look, WIDTH, HEIGHT);
  ply_board_draw(frame->cr, frame->scene, &look, &viewport, NULL);
}

static void show_naively(cairo_t *cr, const char *text, double size, double x, double y) {
  PangoLayout *layout = pango_cairo_create_layout(cr);
  PangoFontDescription *font = pango_font_description_from_string("Sans");
  pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_text(layout, text, -1);
  int width, height;
  pango_layout_get_pixel_size(layout, &width, &height);
  cairo_move_to(cr, x - width / 2.0, y - height / 2.0);
  cairo_set_source_rgb(cr, 0, 0, 0);
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
  pango_font_description_free(font);
  g_object_unref(layout);
}

/* A rectangle for each cell, and a layout for each number. */
static void draw_board_naively(gpointer data) {
  const Frame *frame = data;
  clear(frame->cr);
  PlyViewport viewport = ply_viewport_fit(frame->scene, &look, WIDTH, HEIGHT);
  double unit = viewport.unit;
  for (guint i = 0; i < frame->scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(frame->scene, i);
    PlyPoint at = ply_viewport_to_pixels(&viewport, (PlyPoint){shape->x, shape->y});
    if (shape->kind == PLY_SHAPE_NUMBER) {
      show_naively(frame->cr, shape->text, 0.44 * unit, at.x + unit / 2, at.y + unit / 2);
    } else {
      ply_colour_use(frame->cr, ply_palette_tint(look.theme, shape->role, shape->strength));
      cairo_rectangle(frame->cr, at.x, at.y, unit - 1, unit - 1);
      cairo_fill(frame->cr);
    }
  }
}

static void bench_board(cairo_t *cr) {
  g_autoptr(PlyScene) scene = ply_scene_new(SIDE, SIDE, TRUE);
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++) {
      g_autofree char *text = g_strdup_printf("%d", (x + y) % 100); /* two digits fit */
      PlyShape shape = {PLY_SHAPE_CELL, PLY_ROLE_REGION, .x = (float)x, .y = (float)y,
                        .strength = 1 - (float)(x + y) / (2 * SIDE)};
      ply_scene_add(scene, NULL, &shape);
      ply_scene_add(
          scene, NULL,
          &(PlyShape){PLY_SHAPE_NUMBER, PLY_ROLE_INK, .x = shape.x, shape.y, .text = text});
    }
  Frame frame = {cr, scene};
  double ours = ply_bench_seconds(draw_board, &frame);
  double naive = ply_bench_seconds(draw_board_naively, &frame);
  g_print("64x64 board, a number in every cell: %.2f ms; naive %.1f ms; %.1f times faster "
          "(target 6)\n",
          1e3 * ours, 1e3 * naive, naive / ours);
}

/* Three moves from each node, breadth-first, of which about one in five collides. */
static PlyTree *search_tree(guint32 size) {
  PlyTree *tree = ply_tree_new(0);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint32 parent = 0, best = 0; ply_tree_size(tree) < size; parent++) {
    if (ply_tree_node(tree, parent)->flags & PLY_NODE_FATAL)
      continue;
    for (int move = 0; move < 3 && ply_tree_size(tree) < size; move++) {
      PlyNode node = {parent, 1, (float)g_rand_int_range(random, 1, 100), .move = move};
      if (move == 1 && parent == best) {
        node.flags = PLY_NODE_BEST;
        best = ply_tree_size(tree);
      } else if (g_rand_int_range(random, 0, 5) == 0) {
        node.flags = PLY_NODE_FATAL;
      }
      g_array_append_val(tree->nodes, node);
    }
  }
  return tree;
}

static void draw_tree(gpointer data) {
  const Frame *frame = data;
  clear(frame->cr);
  ply_diagram_draw(frame->cr, frame->diagram, &frame->camera);
}

/* A box for every node, from places worked out beforehand, and no labels. */
static void draw_tree_naively(gpointer data) {
  const Frame *frame = data;
  clear(frame->cr);
  for (guint32 node = 1; node < ply_diagram_count(frame->diagram); node++) {
    PlyBox box = frame->boxes[node];
    cairo_set_source_rgb(frame->cr, 0.5, node % 100 / 100.0, 0.5);
    cairo_rectangle(frame->cr, box.x, box.y, box.width, box.height);
    cairo_fill(frame->cr);
  }
}

static double time_naive_tree(Frame frame) {
  guint32 size = ply_diagram_count(frame.diagram);
  g_autofree PlyBox *boxes = g_new(PlyBox, size);
  for (guint32 node = 0; node < size; node++)
    ply_diagram_locate(frame.diagram, &frame.camera, node, &boxes[node]);
  frame.boxes = boxes;
  return ply_bench_seconds(draw_tree_naively, &frame);
}

static double time_pane(Frame frame) {
  cairo_save(frame.cr);
  cairo_rectangle(frame.cr, 0, 0, frame.camera.width, frame.camera.height);
  cairo_clip(frame.cr);
  double seconds = ply_bench_seconds(draw_tree, &frame);
  cairo_restore(frame.cr);
  return seconds;
}

static void lay_out(gpointer tree) {
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  ply_diagram_unfold_all(diagram);
}

typedef struct {
  double whole, pane, near;
} Times;

static Times bench_tree(cairo_t *cr, guint32 size, gboolean with_baseline) {
  g_autoptr(PlyTree) tree = search_tree(size);
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  ply_diagram_unfold_all(diagram);
  Frame whole = {cr, .diagram = diagram, .camera = {WIDTH, HEIGHT, .form = PLY_FORM_PROFILE}},
        near = whole;
  near.camera.form = PLY_FORM_BEST_LINE;
  ply_camera_fit(&near.camera, diagram);
  Frame pane = {cr, .diagram = diagram, .camera = {740, 560, .form = PLY_FORM_PROFILE}};
  Times times = {ply_bench_seconds(draw_tree, &whole), time_pane(pane),
                 ply_bench_seconds(draw_tree, &near)};
  g_print(
      "%u nodes: profile %.2f ms, at 740x560 %.2f ms, best line unfolded %.2f ms; layout %.1f ms; "
      "%.1f bytes a node (target 32)\n",
      size, 1e3 * times.whole, 1e3 * times.pane, 1e3 * times.near,
      1e3 * ply_bench_seconds(lay_out, tree),
      sizeof(PlyNode) + (double)ply_diagram_bytes(diagram) / size);
  if (with_baseline) {
    double naive = time_naive_tree(whole);
    g_print("  naive profile: %.0f ms; %.0f times faster\n", 1e3 * naive, naive / times.whole);
  }
  return times;
}

int main(void) {
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create(surface);
  bench_board(cr);
  Times small = bench_tree(cr, 10000, FALSE);
  bench_tree(cr, 100000, TRUE);
  Times large = bench_tree(cr, 1000000, FALSE);
  g_print("10^6 nodes against 10^4: profile %.2f times, at 740x560 %.2f times, best line %.2f "
          "times (target 2)\n",
          large.whole / small.whole, large.pane / small.pane, large.near / small.near);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  return 0;
}
