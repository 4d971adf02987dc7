/* Sets text down a column of a PDF, and turns the pages. All measures are in points. */
#pragma once

#include "render/pen.h"

#define PLY_PAGE_MARGIN 44.0
#define PLY_PAGE_GAP 12.0
#define PLY_PRINT_TYPE 10.5

typedef enum { PLY_PAPER_A4, PLY_PAPER_LETTER } PlyPaper;

extern const PlyLook ply_print_look;

typedef struct {
  GString *pdf;
  PlyPen pen;
  double width, height;
  const char *title;
  const char *label; /* on every page, to tell the copies apart; may be NULL */
  gboolean is_key;
  gboolean is_measuring; /* nothing is drawn, and no page is turned */
  guint page;
  double x, y; /* of the next line. The column runs from there to the right margin. */
} PlyPrinter;

PlyPrinter ply_printer_open(const char *title, PlyPaper paper);
GBytes *ply_printer_close(PlyPrinter *printer);

/* Around one copy, or its key. */
void ply_printer_begin(PlyPrinter *printer, const char *label, gboolean is_key);
void ply_printer_end(PlyPrinter *printer);

static inline double ply_printer_room(const PlyPrinter *printer) {
  return printer->width - PLY_PAGE_MARGIN - printer->x;
}

/* Turns the page unless this much is left on it. */
void ply_printer_need(PlyPrinter *printer, double height);
void ply_printer_rule(const PlyPrinter *printer, double from, double y, double grey);

PangoLayout *ply_printer_lay_out(PlyPrinter *printer, const char *markup, PlyTextStyle type);
/* A paragraph, which may run over pages. Both skip a text that is NULL or empty. */
void ply_printer_put_markup(PlyPrinter *printer, const char *markup, PlyTextStyle type);
void ply_printer_put_text(PlyPrinter *printer, const char *text, PlyTextStyle type);
void ply_printer_put_code(PlyPrinter *printer, const char *markup);
