#include "picture.h"

Picture picture_new(int width, int height, PlyTheme theme) {
  Picture picture = {cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height)};
  picture.cr = cairo_create(picture.surface);
  ply_colour_use(picture.cr, ply_palette_tone(theme, PLY_TONE_PAPER));
  cairo_paint(picture.cr);
  return picture;
}

void picture_clear(Picture *picture) {
  if (picture->cr)
    g_assert_cmpint(cairo_status(picture->cr), ==, CAIRO_STATUS_SUCCESS);
  g_clear_pointer(&picture->cr, cairo_destroy);
  g_clear_pointer(&picture->surface, cairo_surface_destroy);
}

static PlyBox bounds_of(const Picture *picture) {
  return (PlyBox){0, 0, cairo_image_surface_get_width(picture->surface),
                  cairo_image_surface_get_height(picture->surface)};
}

guint32 picture_pixel(const Picture *picture, double x, double y) {
  PlyBox bounds = bounds_of(picture);
  g_assert_true(x >= 0 && y >= 0 && x < bounds.width && y < bounds.height);
  const guint32 *pixels = (gconstpointer)cairo_image_surface_get_data(picture->surface);
  return pixels[(int)y * (int)bounds.width + (int)x] & 0xffffff;
}

guint picture_count(const Picture *picture, PlyBox box, guint32 colour) {
  guint count = 0;
  for (int y = (int)box.y; y < (int)(box.y + box.height); y++)
    for (int x = (int)box.x; x < (int)(box.x + box.width); x++)
      count += picture_pixel(picture, x, y) == colour;
  return count;
}

gboolean pictures_are_equal(const Picture *first, const Picture *second) {
  PlyBox bounds = bounds_of(first);
  return memcmp(cairo_image_surface_get_data(first->surface),
                cairo_image_surface_get_data(second->surface),
                (gsize)(4 * bounds.width * bounds.height)) == 0;
}

guint32 light_fill(PlyRole role) {
  return ply_colour_pack(ply_palette_fill(PLY_THEME_LIGHT, role));
}

PlyExplanation *explain_the_trap(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: snake\n"
                                             "player 1: lookahead depth=8\n"
                                             "board:\n"
                                             ". . . . . .\n"
                                             ". > v . . .\n"
                                             ". . > v . .\n"
                                             "> 1 * v . .\n"
                                             "^ . . v . .\n"
                                             "^ < < < . .\n");
  return ply_test_explain(match, 0);
}
