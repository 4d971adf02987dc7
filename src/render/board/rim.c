/* Cells that lie just off the board, where a bot looked one step past the edge. The margin may be
 * narrower than a cell, so each shows only its part next to the board. */
#include "render/board/canvas.h"

#define DEPTH 1.7 /* in type sizes */

static gboolean find_box(const PlyCanvas *canvas, const PlyShape *shape, PlyBox *box) {
  if (ply_canvas_cell(canvas, shape->x, shape->y) >= 0 || shape->x < -1 || shape->y < -1 ||
      shape->x > (float)canvas->columns || shape->y > (float)canvas->rows)
    return FALSE;
  double unit = canvas->viewport.unit;
  PlyBox rim = ply_box_grow(canvas->board, DEPTH * canvas->type_size);
  PlyPoint corner = ply_canvas_point(canvas, shape->x, shape->y);
  double left = MAX(corner.x, rim.x), top = MAX(corner.y, rim.y);
  *box = (PlyBox){left, top, MIN(corner.x + unit, rim.x + rim.width) - left,
                  MIN(corner.y + unit, rim.y + rim.height) - top};
  *box = ply_box_grow(*box, unit >= 12 ? -1.5 : 0);
  return TRUE;
}

/* It covers any coordinate there, and its dashed edge says that it is no part of the board. */
static void draw_cell(PlyCanvas *canvas, const PlyShape *shape, PlyBox box) {
  cairo_t *cr = canvas->pen.cr;
  PlyTheme theme = canvas->pen.theme;
  cairo_save(cr);
  ply_path_rounded(cr, box, MIN(canvas->viewport.unit * 0.11, 5));
  ply_colour_use(cr, shape->style & PLY_STYLE_OUTLINE
                         ? ply_palette_tone(theme, PLY_TONE_PAPER)
                         : ply_palette_tint(theme, shape->role, shape->strength));
  cairo_fill_preserve(cr);
  ply_canvas_use(canvas, shape, ply_palette_fill(theme, shape->role));
  cairo_set_line_width(cr, MIN(canvas->line_width, canvas->viewport.unit / 8));
  cairo_set_dash(cr, (double[]){2.5 * canvas->line_width}, 1, 0);
  cairo_stroke(cr);
  cairo_restore(cr);
}

void ply_canvas_draw_rim(PlyCanvas *canvas) {
  const GPtrArray *shapes = canvas->shapes[PLY_SHAPE_CELL];
  PlyBox box;
  for (guint i = 0; canvas->scene->is_grid && i < shapes->len; i++)
    if (find_box(canvas, shapes->pdata[i], &box))
      draw_cell(canvas, shapes->pdata[i], box);
}

gboolean ply_canvas_rim_centre(const PlyCanvas *canvas, const PlyShape *shape, PlyPoint *centre) {
  PlyBox box;
  if (!canvas->scene->is_grid || !find_box(canvas, shape, &box))
    return FALSE;
  *centre = (PlyPoint){(float)(box.x + box.width / 2), (float)(box.y + box.height / 2)};
  return TRUE;
}
