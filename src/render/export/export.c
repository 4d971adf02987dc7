#include "render/export/export.h"

#include "base/file.h"
#include "render/export/film.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>

#define USUAL_DELAY_MS 400
#define LAST_FRAME_MS 2000
#define MAX_DOUBLED_SIDE 2400

static const char *const extensions[] = {
    [PLY_EXPORT_PNG] = ".png", [PLY_EXPORT_SVG] = ".svg", [PLY_EXPORT_PDF] = ".pdf",
    [PLY_EXPORT_GIF] = ".gif", [PLY_EXPORT_DOT] = ".dot",
};

gboolean ply_export_format_of(const char *path, PlyExportFormat *format, GError **error) {
  const char *extension = strrchr(path, '.');
  for (guint i = 0; extension && i < G_N_ELEMENTS(extensions); i++)
    if (g_ascii_strcasecmp(extension, extensions[i]) == 0) {
      *format = (PlyExportFormat)i;
      return TRUE;
    }
  g_autofree char *name = g_filename_display_name(path);
  return ply_fail(error, _("%s: the name must end in .png, .svg, .pdf, .gif or .dot"), name);
}

static gboolean check_size(const PlyFigure *figure, GError **error) {
  int sides[] = {figure->width, figure->height};
  for (guint i = 0; i < G_N_ELEMENTS(sides); i++)
    if (sides[i] != 0 && (sides[i] < PLY_MIN_FIGURE_SIDE || sides[i] > PLY_MAX_FIGURE_SIDE))
      return ply_fail(error, _("each side of a figure must be from %d to %d pixels, not %d"),
                      PLY_MIN_FIGURE_SIDE, PLY_MAX_FIGURE_SIDE, sides[i]);
  return TRUE;
}

static gboolean check_status(cairo_status_t status, GError **error) {
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error(error, PLY_ERROR, PLY_ERROR_LIMIT,
                _("the figure could not be drawn (%s): try a smaller size"),
                cairo_status_to_string(status));
  return status == CAIRO_STATUS_SUCCESS;
}

/* Pages on their way into a file of one format. */
typedef struct {
  PlyExportFormat format;
  int width, height;
  int density; /* pixels to each of the figure's */
  PlyFigureBands bands;
  GByteArray *out;
  cairo_surface_t *surface;
  PlyFilm *film;
} Press;

static cairo_status_t append_bytes(void *out, const unsigned char *bytes, unsigned int length) {
  g_byte_array_append(out, bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

/* The pages are all measured before any is drawn, so that the longest caption has its room. */
static gboolean measure_pages(Press *press, const PlyPages *pages, GCancellable *cancellable,
                              GError **error) {
  double picture_height = 0;
  int given_height = 0;
  for (guint page = 0; page < pages->n_pages; page++) {
    PlyFigure figure = {0};
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !pages->get_page(page, &figure, pages->data, error) || !check_size(&figure, error))
      return FALSE;
    int width, height;
    ply_figure_size(&figure, &width, &height);
    PlyFigureBands bands = ply_figure_bands(&figure, width);
    picture_height = MAX(picture_height, height - bands.heading - bands.footer);
    given_height = MAX(given_height, figure.height);
    press->width = MAX(press->width, width);
    press->bands.heading = MAX(press->bands.heading, bands.heading);
    press->bands.footer = MAX(press->bands.footer, bands.footer);
    gboolean is_doubled = press->format == PLY_EXPORT_PNG && !figure.width && !figure.height &&
                          MAX(width, height) <= MAX_DOUBLED_SIDE;
    press->density = is_doubled ? 2 : 1;
  }
  double height = picture_height + press->bands.heading + press->bands.footer;
  press->height = given_height ? given_height : (int)MIN(ceil(height), PLY_MAX_FIGURE_SIDE);
  return TRUE;
}

static gboolean open_press(Press *press, guint n_pages, GError **error) {
  if (press->format == PLY_EXPORT_PDF)
    press->surface =
        cairo_pdf_surface_create_for_stream(append_bytes, press->out, press->width, press->height);
  else if (press->format == PLY_EXPORT_SVG)
    press->surface =
        cairo_svg_surface_create_for_stream(append_bytes, press->out, press->width, press->height);
  else
    press->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, press->width * press->density,
                                                press->height * press->density);
  if (!check_status(cairo_surface_status(press->surface), error))
    return FALSE;
  if (press->format != PLY_EXPORT_GIF)
    return TRUE;
  press->film = ply_film_new(press->width, press->height, n_pages > 1, press->out);
  return check_status(press->film ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_NO_MEMORY, error);
}

static cairo_status_t print_page(Press *press, const PlyFigure *figure, guint delay_ms) {
  cairo_t *cr = cairo_create(press->surface);
  cairo_scale(cr, press->density, press->density);
  ply_figure_draw_banded(cr, figure, press->width, press->height, press->bands);
  if (press->format == PLY_EXPORT_PDF)
    cairo_show_page(cr);
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  if (status != CAIRO_STATUS_SUCCESS)
    return status;
  if (press->format == PLY_EXPORT_PNG)
    return cairo_surface_write_to_png_stream(press->surface, append_bytes, press->out);
  if (press->film && !ply_film_add(press->film, press->surface, delay_ms))
    return CAIRO_STATUS_WRITE_ERROR;
  return CAIRO_STATUS_SUCCESS;
}

static gboolean print_pages(Press *press, const PlyPages *pages, GCancellable *cancellable,
                            GError **error) {
  guint delay = pages->delay_ms ? pages->delay_ms : USUAL_DELAY_MS;
  for (guint page = 0; page < pages->n_pages; page++) {
    PlyFigure figure = {0};
    /* A film rests on its last frame before it starts again. */
    guint own_delay = page + 1 < pages->n_pages ? delay : MAX(delay, LAST_FRAME_MS);
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !pages->get_page(page, &figure, pages->data, error) ||
        !check_status(print_page(press, &figure, own_delay), error))
      return FALSE;
  }
  return TRUE;
}

static cairo_status_t close_press(Press *press) {
  cairo_surface_finish(press->surface);
  cairo_status_t status = cairo_surface_status(press->surface);
  cairo_surface_destroy(press->surface);
  return press->film && !ply_film_finish(press->film) ? CAIRO_STATUS_WRITE_ERROR : status;
}

static gboolean check_pages(const PlyPages *pages, PlyExportFormat format, GError **error) {
  if (pages->n_pages == 0)
    return ply_fail(error, _("there is nothing to export"));
  if (pages->n_pages > 1 && format != PLY_EXPORT_PDF && format != PLY_EXPORT_GIF)
    return ply_fail(error, _("a %s file holds one picture: use .pdf or .gif for several"),
                    extensions[format]);
  if (pages->n_pages > PLY_MAX_EXPORT_PAGES)
    g_set_error(error, PLY_ERROR, PLY_ERROR_LIMIT,
                _("%u pages are more than the limit of %d: choose a shorter range"), pages->n_pages,
                PLY_MAX_EXPORT_PAGES);
  return pages->n_pages <= PLY_MAX_EXPORT_PAGES;
}

static GBytes *export_dot(const PlyPages *pages, GError **error) {
  PlyFigure figure = {0};
  if (!pages->get_page(0, &figure, pages->data, error))
    return NULL;
  if (!figure.diagram) {
    ply_fail(error, _("only a tree can be written as .dot: use .png, .svg or .pdf"));
    return NULL;
  }
  char *text = ply_diagram_to_dot(figure.diagram, figure.title);
  return g_bytes_new_take(text, strlen(text));
}

GBytes *ply_export_pages_bytes(const PlyPages *pages, PlyExportFormat format,
                               GCancellable *cancellable, GError **error) {
  if (!check_pages(pages, format, error))
    return NULL;
  if (format == PLY_EXPORT_DOT)
    return export_dot(pages, error);

  g_autoptr(GByteArray) out = g_byte_array_new();
  Press press = {.format = format, .out = out};
  if (!measure_pages(&press, pages, cancellable, error))
    return NULL;
  gboolean is_printed =
      open_press(&press, pages->n_pages, error) && print_pages(&press, pages, cancellable, error);
  cairo_status_t status = close_press(&press);
  if (!is_printed || !check_status(status, error))
    return NULL;
  return g_byte_array_free_to_bytes(g_steal_pointer(&out));
}

gboolean ply_export_pages_file(const PlyPages *pages, const char *path, GCancellable *cancellable,
                               GError **error) {
  PlyExportFormat format = PLY_EXPORT_PNG;
  if (!ply_export_format_of(path, &format, error))
    return FALSE;
  g_autoptr(GBytes) bytes = ply_export_pages_bytes(pages, format, cancellable, error);
  if (!bytes)
    return FALSE;
  g_autoptr(GFile) file = g_file_new_for_path(path);
  return ply_file_save(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static gboolean get_only_page(guint page, PlyFigure *figure, gpointer data, GError **error) {
  *figure = *(const PlyFigure *)data;
  return TRUE;
}

GBytes *ply_export_bytes(const PlyFigure *figure, PlyExportFormat format, GError **error) {
  PlyPages pages = {1, get_only_page, (gpointer)figure};
  return ply_export_pages_bytes(&pages, format, NULL, error);
}

gboolean ply_export_file(const PlyFigure *figure, const char *path, GError **error) {
  PlyPages pages = {1, get_only_page, (gpointer)figure};
  return ply_export_pages_file(&pages, path, NULL, error);
}
