#include "teach/worksheet/printer.h"

#include <cairo-pdf.h>

const PlyLook ply_print_look = {PLY_THEME_PRINT};

static cairo_status_t write_to(void *stream, const unsigned char *bytes, unsigned int length) {
  g_string_append_len(stream, (const char *)bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

PlyPrinter ply_printer_open(const char *title, PlyPaper paper) {
  PlyPrinter printer = {g_string_new(NULL), .width = paper == PLY_PAPER_A4 ? 595.276 : 612,
                        .height = paper == PLY_PAPER_A4 ? 841.89 : 792, .title = title};
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream(write_to, printer.pdf, printer.width, printer.height);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
  printer.pen = ply_pen_new(cairo_create(surface), &ply_print_look);
  cairo_surface_destroy(surface);
  return printer;
}

GBytes *ply_printer_close(PlyPrinter *printer) {
  cairo_surface_finish(cairo_get_target(printer->pen.cr));
  cairo_destroy(printer->pen.cr);
  ply_pen_clear(&printer->pen);
  return g_string_free_to_bytes(printer->pdf);
}

void ply_printer_rule(const PlyPrinter *printer, double from, double y, double grey) {
  cairo_t *cr = printer->pen.cr;
  if (printer->is_measuring)
    return;
  cairo_set_source_rgb(cr, grey, grey, grey);
  cairo_set_line_width(cr, 0.5);
  ply_path_line(cr, from, y, printer->width - PLY_PAGE_MARGIN, y);
  cairo_stroke(cr);
}

static void put_footer(PlyPrinter *printer) {
  PlyPen *pen = &printer->pen;
  double y = printer->height - PLY_PAGE_MARGIN / 1.5;
  g_autofree char *number = g_strdup_printf("%u", printer->page);
  ply_pen_set(pen, number, (PlyTextStyle){9});
  ply_pen_show(pen, printer->width / 2, y, 0.5, 0.5);
  if (printer->label == NULL)
    return;
  ply_pen_set(pen, printer->label, (PlyTextStyle){9, TRUE});
  ply_pen_show(pen, printer->width - PLY_PAGE_MARGIN, y, 1, 0.5);
}

static void begin_page(PlyPrinter *printer) {
  PlyPen *pen = &printer->pen;
  double room = printer->width - 2 * PLY_PAGE_MARGIN;
  g_autofree char *heading = printer->is_key ? g_strdup_printf(_("Answer key: %s"), printer->title)
                                             : g_strdup(printer->title);
  gboolean has_name = ++printer->page == 1 && !printer->is_key;
  PlyTextStyle type = {printer->page == 1 ? 16 : 11, TRUE, has_name ? 0.55 * room : room, 3};
  ply_pen_use_text(pen, PLY_ROLE_INK);
  put_footer(printer);
  printer->y = PLY_PAGE_MARGIN + ply_pen_set(pen, heading, type).height;
  ply_pen_show(pen, PLY_PAGE_MARGIN, PLY_PAGE_MARGIN, 0, 0);
  if (has_name) {
    double x = PLY_PAGE_MARGIN + 0.6 * room;
    double width = ply_pen_set(pen, _("Name:"), (PlyTextStyle){PLY_PRINT_TYPE}).width;
    ply_pen_show(pen, x, printer->y, 0, 1);
    ply_printer_rule(printer, x + width + 4, printer->y - 2, 0);
  }
  printer->y += PLY_PAGE_GAP;
}

void ply_printer_begin(PlyPrinter *printer, const char *label, gboolean is_key) {
  printer->label = label;
  printer->is_key = is_key;
  printer->page = 0;
  begin_page(printer);
}

void ply_printer_end(PlyPrinter *printer) {
  cairo_show_page(printer->pen.cr);
}

void ply_printer_need(PlyPrinter *printer, double height) {
  if (printer->is_measuring || printer->y + height <= printer->height - PLY_PAGE_MARGIN)
    return;
  cairo_show_page(printer->pen.cr);
  begin_page(printer);
}

/* A copy, since turning a page uses the pen's own. */
PangoLayout *ply_printer_lay_out(PlyPrinter *printer, const char *markup, PlyTextStyle type) {
  type.max_lines = -1;
  ply_pen_set(&printer->pen, "", type);
  PangoLayout *layout = pango_layout_copy(printer->pen.layout);
  pango_layout_set_markup(layout, markup, -1);
  return layout;
}

void ply_printer_put_markup(PlyPrinter *printer, const char *markup, PlyTextStyle type) {
  if (markup == NULL || *markup == '\0')
    return;
  type.room = ply_printer_room(printer);
  g_autoptr(PangoLayout) layout = ply_printer_lay_out(printer, markup, type);
  g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(layout);
  do {
    PangoRectangle line;
    pango_layout_iter_get_line_extents(iter, NULL, &line);
    ply_printer_need(printer, pango_units_to_double(line.height));
    if (!printer->is_measuring) {
      ply_pen_use_text(&printer->pen, PLY_ROLE_INK);
      cairo_move_to(printer->pen.cr, printer->x + pango_units_to_double(line.x),
                    printer->y +
                        pango_units_to_double(pango_layout_iter_get_baseline(iter) - line.y));
      pango_cairo_show_layout_line(printer->pen.cr, pango_layout_iter_get_line_readonly(iter));
      cairo_new_path(printer->pen.cr);
    }
    printer->y += pango_units_to_double(line.height);
  } while (pango_layout_iter_next_line(iter));
  printer->y += 0.4 * type.size;
}

void ply_printer_put_text(PlyPrinter *printer, const char *text, PlyTextStyle type) {
  g_autofree char *valid = g_utf8_make_valid(text != NULL ? text : "", -1);
  g_autofree char *markup = g_markup_escape_text(valid, -1);
  ply_printer_put_markup(printer, markup, type);
}

void ply_printer_put_code(PlyPrinter *printer, const char *markup) {
  g_autofree char *code = g_strconcat("<tt>", markup, "</tt>", NULL);
  if (*markup != '\0')
    ply_printer_put_markup(printer, code, (PlyTextStyle){8});
}
