#include "teach/worksheet/blocks.h"

#include "teach/lesson/text/block.h"

#define INDENT 16.0
#define CELL_PADDING 4.0
#define TABLE_TYPE 9.5
#define PICTURE_HEIGHT 240.0
#define PICTURE_PIXELS 1400

static const PlyTextStyle body = {PLY_PRINT_TYPE};

/* In the margin of the paragraph that comes next. */
static void put_bullet(PlyPrinter *printer, const char *bullet) {
  ply_printer_need(printer, 2 * PLY_PRINT_TYPE);
  if (printer->is_measuring)
    return;
  ply_pen_set(&printer->pen, bullet, body);
  ply_pen_use_text(&printer->pen, PLY_ROLE_INK);
  ply_pen_show(&printer->pen, printer->x - 4, printer->y, 1, 0);
}

static void put_choices(PlyPrinter *printer, const GArray *choices) {
  printer->x += 1.8 * INDENT;
  for (guint i = 0; i < choices->len; i++) {
    const PlyTextChoice *choice = &g_array_index(choices, PlyTextChoice, i);
    gboolean is_ticked = printer->is_key && choice->is_right;
    g_autofree char *box = g_strdup_printf("%s %c.", is_ticked ? "☑" : "☐", 'A' + i);
    put_bullet(printer, box);
    ply_printer_put_markup(printer, choice->markup, (PlyTextStyle){PLY_PRINT_TYPE, is_ticked});
    ply_printer_put_markup(printer, printer->is_key ? choice->explanation : NULL,
                           (PlyTextStyle){9});
  }
}

static PangoLayout *lay_out_cell(PlyPrinter *printer, const PlyTextBlock *table, guint cell,
                                 double room) {
  guint n_columns = strlen(table->alignments);
  char side = table->alignments[cell % n_columns];
  PlyTextStyle type = {TABLE_TYPE, cell < n_columns, room,
                       .alignment = side == 'r'   ? PANGO_ALIGN_RIGHT
                                    : side == 'c' ? PANGO_ALIGN_CENTER
                                                  : PANGO_ALIGN_LEFT};
  return ply_printer_lay_out(printer, table->cells->pdata[cell], type);
}

static PlyBox size_of(PangoLayout *layout) {
  int width = 0, height = 0;
  pango_layout_get_size(layout, &width, &height);
  return (PlyBox){0, 0, pango_units_to_double(width), pango_units_to_double(height)};
}

/* Each column has what it would like, but for the widest, which share what is left. */
static double *measure_columns(PlyPrinter *printer, const PlyTextBlock *table) {
  guint n_columns = strlen(table->alignments);
  double *widths = g_new0(double, n_columns);
  for (guint cell = 0; cell < table->cells->len; cell++) {
    g_autoptr(PangoLayout) layout = lay_out_cell(printer, table, cell, 0);
    widths[cell % n_columns] =
        MAX(widths[cell % n_columns], size_of(layout).width + 3 * CELL_PADDING);
  }
  for (int most = (int)ply_printer_room(printer); most > 2 * CELL_PADDING + 1; most--) {
    double total = 0;
    for (guint column = 0; column < n_columns; column++)
      total += widths[column] = MIN(widths[column], most);
    if (total <= ply_printer_room(printer))
      break;
  }
  return widths;
}

/* Returns its height. */
static double put_row(PlyPrinter *printer, const PlyTextBlock *table, guint first,
                      const double *widths, gboolean draws) {
  double x = printer->x, height = 0;
  for (guint column = 0; table->alignments[column] != '\0'; x += widths[column++]) {
    g_autoptr(PangoLayout) layout =
        lay_out_cell(printer, table, first + column, widths[column] - 2 * CELL_PADDING);
    height = MAX(height, size_of(layout).height + CELL_PADDING);
    if (!draws)
      continue;
    ply_pen_use_text(&printer->pen, PLY_ROLE_INK);
    cairo_move_to(printer->pen.cr, x + CELL_PADDING, printer->y + CELL_PADDING / 2);
    pango_cairo_show_layout(printer->pen.cr, layout);
    cairo_new_path(printer->pen.cr);
  }
  if (draws) {
    ply_path_line(printer->pen.cr, printer->x, printer->y + height, x, printer->y + height);
    ply_path_stroke(printer->pen.cr, first == 0 ? 0.8 : 0.25);
  }
  return height;
}

static void put_table(PlyPrinter *printer, const PlyTextBlock *table) {
  g_autofree double *widths = measure_columns(printer, table);
  for (guint first = 0; first < table->cells->len; first += strlen(table->alignments)) {
    ply_printer_need(printer, put_row(printer, table, first, widths, FALSE));
    printer->y += put_row(printer, table, first, widths, !printer->is_measuring);
  }
  printer->y += 2 * CELL_PADDING;
}

static cairo_surface_t *surface_of(const GdkPixbuf *pixbuf) {
  int width = gdk_pixbuf_get_width(pixbuf), height = gdk_pixbuf_get_height(pixbuf);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  for (int y = 0; y < height; y++) {
    const guint8 *from = gdk_pixbuf_read_pixels(pixbuf) + y * gdk_pixbuf_get_rowstride(pixbuf);
    guint32 *to = (guint32 *)(gpointer)(cairo_image_surface_get_data(surface) +
                                        y * cairo_image_surface_get_stride(surface));
    for (int x = 0; x < width; x++, from += gdk_pixbuf_get_n_channels(pixbuf))
      to[x] = (guint32)from[0] << 16 | (guint32)from[1] << 8 | from[2];
  }
  cairo_surface_mark_dirty(surface);
  return surface;
}

static void paint_picture(const PlyPrinter *printer, const PlyTextPicture *picture, double width) {
  cairo_t *cr = printer->pen.cr;
  g_autoptr(GdkPixbuf) pixbuf = ply_text_picture_decode(picture, PICTURE_PIXELS);
  if (pixbuf == NULL)
    return;
  cairo_surface_t *surface = surface_of(pixbuf);
  /* So that the file holds it once, however many copies show it. */
  char *id = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, picture->bytes);
  cairo_surface_set_mime_data(surface, CAIRO_MIME_TYPE_UNIQUE_ID, (guchar *)id, strlen(id), g_free,
                              id);
  cairo_save(cr);
  cairo_translate(cr, printer->x, printer->y);
  cairo_scale(cr, width / gdk_pixbuf_get_width(pixbuf), width / gdk_pixbuf_get_width(pixbuf));
  cairo_set_source_surface(cr, surface, 0, 0);
  cairo_paint(cr);
  cairo_restore(cr);
  cairo_surface_destroy(surface);
}

static void put_picture(PlyPrinter *printer, const PlyTextPicture *picture) {
  double scale =
      MIN(ply_printer_room(printer) / picture->width, MIN(PICTURE_HEIGHT / picture->height, 0.75));
  ply_printer_need(printer, scale * picture->height);
  if (!printer->is_measuring)
    paint_picture(printer, picture, scale * picture->width);
  printer->y += scale * picture->height + PLY_PAGE_GAP / 2;
}

static void put_block(PlyPrinter *printer, const PlyTextBlock *block) {
  switch (block->kind) {
  case PLY_TEXT_CODE:
    ply_printer_put_code(printer, block->markup);
    break;
  case PLY_TEXT_FORMULA:
    ply_printer_put_markup(printer, block->markup,
                           (PlyTextStyle){PLY_PRINT_TYPE + 1, .alignment = PANGO_ALIGN_CENTER});
    break;
  case PLY_TEXT_RULE:
    ply_printer_rule(printer, printer->x, printer->y + PLY_PAGE_GAP / 3, 0.6);
    printer->y += PLY_PAGE_GAP;
    break;
  case PLY_TEXT_TABLE:
    put_table(printer, block);
    break;
  case PLY_TEXT_PICTURE:
    put_picture(printer, block->picture);
    break;
  case PLY_TEXT_CHOICES:
    put_choices(printer, block->choices);
    break;
  default:
    ply_printer_put_markup(printer, block->markup, body);
  }
}

void ply_printer_put_blocks(PlyPrinter *printer, const GArray *blocks) {
  double left = printer->x, most_indent = ply_printer_room(printer) / 2;
  for (guint i = 0; blocks != NULL && i < blocks->len; i++) {
    const PlyTextBlock *block = ply_text_block(blocks, i);
    printer->x = left + MIN(INDENT * (block->indent + block->is_quoted), most_indent);
    if (block->bullet != NULL)
      put_bullet(printer, block->bullet);
    put_block(printer, block);
  }
  printer->x = left;
}
