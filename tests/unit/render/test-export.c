#include "picture.h"

#include <glib/gstdio.h>

static guint count_in(GBytes *bytes, const char *needle, gsize length) {
  gsize size;
  const char *at = g_bytes_get_data(bytes, &size), *end = at + size;
  guint count = 0;
  for (; (at = memmem(at, end - at, needle, length)) != NULL; at += length)
    count++;
  return count;
}

#define COUNT_IN(bytes, literal) count_in(bytes, literal, sizeof(literal) - 1)

static PlyScene *tinted_board(int side) {
  PlyScene *scene = ply_scene_new((float)side, (float)side, TRUE);
  static const PlyLayer layer = {"regions", "Regions", .role = PLY_ROLE_REGION};
  for (int i = 0; i < side; i++)
    ply_scene_add(scene, &layer,
                  &(PlyShape){PLY_SHAPE_CELL, PLY_ROLE_REGION, .x = (float)i, .y = (float)i});
  return scene;
}

static cairo_status_t read_stream(void *stream, unsigned char *data, unsigned int length) {
  return g_input_stream_read(stream, data, length, NULL, NULL) == (gssize)length
             ? CAIRO_STATUS_SUCCESS
             : CAIRO_STATUS_READ_ERROR;
}

static Picture export_png(const PlyFigure *figure) {
  g_autoptr(GBytes) bytes = ply_export_bytes(figure, PLY_EXPORT_PNG, NULL);
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
  return (Picture){cairo_image_surface_create_from_png_stream(read_stream, stream)};
}

static void test_png(void) {
  g_autoptr(PlyScene) scene = tinted_board(3);
  PlyFigure figure = {{PLY_THEME_DARK}, "Title", "A <b>caption", 400, 300, scene};
  g_auto(Picture) sized = export_png(&figure);
  g_assert_cmpint(cairo_image_surface_get_width(sized.surface), ==, 400);
  g_assert_cmpint(cairo_image_surface_get_height(sized.surface), ==, 300);
  g_assert_cmphex(picture_pixel(&sized, 0, 0), ==, 0x1e1e1e);

  int width, height;
  figure.width = figure.height = 0;
  ply_figure_size(&figure, &width, &height);
  g_auto(Picture) natural = export_png(&figure);
  g_assert_cmpint(cairo_image_surface_get_width(natural.surface), ==, 2 * width);
  g_assert_cmpint(cairo_image_surface_get_height(natural.surface), ==, 2 * height);
}

static void test_vectors_stay_vectors(void) {
  g_autoptr(PlyScene) scene = tinted_board(256);
  static const PlyPoint points[] = {{0.5F, 0.5F}, {0.5F, 9.5F}};
  ply_scene_add(scene, NULL,
                &(PlyShape){PLY_SHAPE_BODY, .style = PLY_STYLE_GHOST, .n_points = 2, points});
  PlyFigure figure = {.scene = scene};
  g_autoptr(GBytes) svg = ply_export_bytes(&figure, PLY_EXPORT_SVG, NULL);
  g_assert_cmpuint(COUNT_IN(svg, "</svg>"), ==, 1);
  g_assert_cmpuint(COUNT_IN(svg, "<image"), ==, 0);
  g_autoptr(GBytes) pdf = ply_export_bytes(&figure, PLY_EXPORT_PDF, NULL);
  g_assert_cmpuint(COUNT_IN(pdf, "%%EOF"), ==, 1);
  g_assert_cmpuint(COUNT_IN(pdf, "/Subtype /Image"), ==, 0);
}

typedef struct {
  PlyScene *scene;
  guint failing_page; /* or 0 */
} Book;

static gboolean get_page(guint page, PlyFigure *figure, gpointer data, GError **error) {
  static const char *const captions[] = {"One", "Two\nlines", "Three"};
  const Book *book = data;
  *figure = (PlyFigure){.caption = captions[page % 3], .scene = book->scene};
  return page == 0 || page != book->failing_page || ply_fail(error, "page %u is missing", page);
}

static void test_pages(void) {
  g_autoptr(PlyScene) scene = tinted_board(2);
  PlyPages pages = {3, get_page, &(Book){scene}, .delay_ms = 70};
  g_autoptr(GBytes) gif = ply_export_pages_bytes(&pages, PLY_EXPORT_GIF, NULL, NULL);
  g_assert_cmpmem(g_bytes_get_data(gif, NULL), 6, "GIF89a", 6);
  /* Each frame's control block holds its delay in hundredths: two of 7, and a last one of 200. */
  g_assert_cmpuint(COUNT_IN(gif, "\x21\xf9\x04\x04\x07\x00"), ==, 2);
  g_assert_cmpuint(COUNT_IN(gif, "\x21\xf9\x04\x04\xc8\x00"), ==, 1);
  /* Each frame's palette starts with its commonest colour, the paper, exactly. */
  g_assert_cmpuint(COUNT_IN(gif, "\x87\xff\xff\xff"), ==, 3);

  g_autoptr(GBytes) three = ply_export_pages_bytes(&pages, PLY_EXPORT_PDF, NULL, NULL);
  pages.n_pages = 5;
  g_autoptr(GBytes) five = ply_export_pages_bytes(&pages, PLY_EXPORT_PDF, NULL, NULL);
  g_assert_cmpuint(COUNT_IN(five, "endstream"), >=, COUNT_IN(three, "endstream") + 2);
}

static void assert_refused(const PlyPages *pages, const char *folder, const char *name,
                           GCancellable *cancellable, const char *pattern) {
  g_autofree char *path = g_build_filename(folder, name, NULL), *kept = NULL;
  gboolean is_there = g_file_set_contents(path, "old", -1, NULL);
  g_autoptr(GError) error = NULL;
  g_assert_false(ply_export_pages_file(pages, path, cancellable, &error));
  ply_test_assert_matches(error->message, pattern);
  g_file_get_contents(path, &kept, NULL, NULL);
  g_assert_cmpstr(kept, ==, is_there ? "old" : NULL);
  g_remove(path);
}

static void test_files(void) {
  g_autofree char *folder = g_dir_make_tmp("plyglass-XXXXXX", NULL);
  g_autoptr(PlyScene) scene = tinted_board(2);
  Book book = {scene};
  PlyPages one = {1, get_page, &book}, many = {3, get_page, &book};
  assert_refused(&one, folder, "a.jpg", NULL, "*a.jpg: the name must end in .png*");
  assert_refused(&one, folder, "a.dot", NULL, "only a tree*");
  assert_refused(&one, folder, "none/a.png", NULL, "*none/a.png could not be saved*");
  assert_refused(&many, folder, "a.svg", NULL, "*use .pdf or .gif*");
  assert_refused(&(PlyPages){0}, folder, "a.pdf", NULL, "*nothing to export*");
  assert_refused(&(PlyPages){2001}, folder, "a.pdf", NULL, "*limit of 2000*");
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  assert_refused(&many, folder, "a.gif", cancellable, "*cancelled*");
  book.failing_page = 2;
  assert_refused(&many, folder, "a.gif", NULL, "page 2 is missing");

  g_autofree char *path = g_build_filename(folder, "é.PDF", NULL), *text = NULL;
  g_autoptr(GError) error = NULL;
  g_assert_false(ply_export_file(&(PlyFigure){.width = 40000, .scene = scene}, path, &error));
  g_assert_nonnull(strstr(error->message, "from 64 to 8192"));
  g_assert_true(ply_export_file(&(PlyFigure){.scene = scene}, path, NULL));
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL) && g_str_has_prefix(text, "%PDF"));
  g_assert_cmpint(g_remove(path), ==, 0);
  g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static void test_a_tree_says_what_it_leaves_out(void) {
  g_autoptr(PlyExplanation) explanation = explain_the_trap();
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(ply_trace_get_tree(explanation->trace));
  PlyFigure figure = {.diagram = diagram};
  g_assert_null(ply_figure_notice(&figure));
  ply_diagram_set_options(diagram, (PlyTreeOptions){PLY_FORM_BEST_LINE});
  g_autofree char *folded = ply_figure_notice(&figure);
  g_assert_true(g_str_has_prefix(folded, "Showing 24 of 471 nodes."));

  ply_diagram_unfold_all(diagram);
  int width, height;
  ply_figure_size(&figure, &width, &height);
  g_assert_cmpint(height, <=, PLY_MAX_FIGURE_SIDE);
  figure.height = 500;
  g_autofree char *squeezed = ply_figure_notice(&figure);
  g_assert_true(strstr(squeezed, "so this is a profile") != NULL);
}

void add_export_tests(void) {
  g_test_add_func("/export/png", test_png);
  g_test_add_func("/export/vectors", test_vectors_stay_vectors);
  g_test_add_func("/export/pages", test_pages);
  g_test_add_func("/export/files", test_files);
  g_test_add_func("/export/tree-notice", test_a_tree_says_what_it_leaves_out);
}
