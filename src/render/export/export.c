#include "render/export/export.h"

#include "base/file.h"
#include "render/export/gif.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>

#define USUAL_DELAY_MS 400
#define LAST_FRAME_MS 2000
#define MAX_DOUBLED_SIDE 2400

G_STATIC_ASSERT(PLY_MAX_FIGURE_SIDE <= G_MAXUINT16); /* as a GIF gives its sides */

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
  return ply_fail(error, _("%s: the name must end in .png, .svg, .pdf, .gif, .dot or .html"), name);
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
  PlyFigureInsets insets;
  GByteArray *out;
  cairo_surface_t *surface;
  PlyGif *gif;
} Exporter;

static cairo_status_t append_bytes(void *out, const unsigned char *bytes, unsigned int length) {
  g_byte_array_append(out, bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

/* The pages are all measured before any is drawn, so that the longest caption has its room. */
static gboolean measure_pages(Exporter *exporter, const PlyPages *pages, GCancellable *cancellable,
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
    PlyFigureInsets insets = ply_figure_insets(&figure, width);
    picture_height = MAX(picture_height, height - insets.heading - insets.footer);
    given_height = MAX(given_height, figure.height);
    exporter->width = MAX(exporter->width, width);
    exporter->insets.heading = MAX(exporter->insets.heading, insets.heading);
    exporter->insets.footer = MAX(exporter->insets.footer, insets.footer);
    gboolean is_doubled = exporter->format == PLY_EXPORT_PNG && !figure.width && !figure.height &&
                          MAX(width, height) <= MAX_DOUBLED_SIDE;
    exporter->density = is_doubled ? 2 : 1;
  }
  double height = picture_height + exporter->insets.heading + exporter->insets.footer;
  exporter->height = given_height ? given_height : (int)MIN(ceil(height), PLY_MAX_FIGURE_SIDE);
  return TRUE;
}

static gboolean open_output(Exporter *exporter, guint n_pages, GError **error) {
  if (exporter->format == PLY_EXPORT_PDF)
    exporter->surface = cairo_pdf_surface_create_for_stream(append_bytes, exporter->out,
                                                            exporter->width, exporter->height);
  else if (exporter->format == PLY_EXPORT_SVG)
    exporter->surface = cairo_svg_surface_create_for_stream(append_bytes, exporter->out,
                                                            exporter->width, exporter->height);
  else
    exporter->surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, exporter->width * exporter->density,
                                   exporter->height * exporter->density);
  if (!check_status(cairo_surface_status(exporter->surface), error))
    return FALSE;
  if (exporter->format != PLY_EXPORT_GIF)
    return TRUE;
  exporter->gif = ply_gif_new(exporter->width, exporter->height, n_pages > 1, exporter->out);
  return check_status(exporter->gif ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_NO_MEMORY, error);
}

static cairo_status_t draw_page(Exporter *exporter, const PlyFigure *figure, guint delay_ms) {
  cairo_t *cr = cairo_create(exporter->surface);
  cairo_scale(cr, exporter->density, exporter->density);
  ply_figure_draw_inset(cr, figure, exporter->width, exporter->height, exporter->insets);
  if (exporter->format == PLY_EXPORT_PDF)
    cairo_show_page(cr);
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  if (status != CAIRO_STATUS_SUCCESS)
    return status;
  if (exporter->format == PLY_EXPORT_PNG)
    return cairo_surface_write_to_png_stream(exporter->surface, append_bytes, exporter->out);
  if (exporter->gif && !ply_gif_add(exporter->gif, exporter->surface, delay_ms))
    return CAIRO_STATUS_WRITE_ERROR;
  return CAIRO_STATUS_SUCCESS;
}

static gboolean draw_pages(Exporter *exporter, const PlyPages *pages, GCancellable *cancellable,
                           GError **error) {
  guint delay = pages->delay_ms ? pages->delay_ms : USUAL_DELAY_MS;
  for (guint page = 0; page < pages->n_pages; page++) {
    PlyFigure figure = {0};
    /* An animation rests on its last frame before it starts again. */
    guint own_delay = page + 1 < pages->n_pages ? delay : MAX(delay, LAST_FRAME_MS);
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !pages->get_page(page, &figure, pages->data, error) ||
        !check_status(draw_page(exporter, &figure, own_delay), error))
      return FALSE;
  }
  return TRUE;
}

static cairo_status_t close_output(Exporter *exporter) {
  cairo_surface_finish(exporter->surface);
  cairo_status_t status = cairo_surface_status(exporter->surface);
  cairo_surface_destroy(exporter->surface);
  return exporter->gif && !ply_gif_finish(exporter->gif) ? CAIRO_STATUS_WRITE_ERROR : status;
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
  if (!figure.diagram)
    return ply_fail_null(error, _("only a tree can be written as .dot: use .png, .svg or .pdf"));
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
  Exporter exporter = {.format = format, .out = out};
  if (!measure_pages(&exporter, pages, cancellable, error))
    return NULL;
  gboolean is_drawn = open_output(&exporter, pages->n_pages, error) &&
                      draw_pages(&exporter, pages, cancellable, error);
  cairo_status_t status = close_output(&exporter);
  if (!is_drawn || !check_status(status, error))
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
