/* From top to bottom: the title, the caption, the picture, and a legend or a notice. */
#include "render/export/figure.h"

#include "base/text.h"
#include "render/board/readout.h"
#include "render/pen.h"

#define MARGIN 18.0
#define MAX_TREE_SIDE 4000.0
/* Left to choose, a tree is drawn as a textbook does if that fits in this square. */
#define USUAL_TREE_SIDE 1100.0
/* The words grow with a figure whose shorter side is past this. A tree's own type grows sooner. */
#define PAGE_SIDE 760.0
#define SLIDE_SIDE 480.0
#define LEAST_WIDTH_FOR_TEXT 520.0

typedef struct {
  PlyPen pen; /* it draws only if it has a context */
  const PlyFigure *figure;
  double width, margin;
  double scale; /* of the words around the picture */
} FigurePage;

static FigurePage page_new(cairo_t *cr, const PlyFigure *figure, double width) {
  FigurePage page = {ply_pen_new(cr, &figure->look), figure, width};
  page.scale = page.pen.scale * CLAMP(width / (600 * page.pen.scale), 0.8, 1);
  if (figure->width > 0 && figure->height > 0)
    page.scale = MAX(page.scale, MIN(figure->width, figure->height) /
                                     (figure->diagram ? SLIDE_SIDE : PAGE_SIDE));
  page.margin = round(MIN(MARGIN * page.scale, width / 25));
  return page;
}

/* Each lay_out_ function places a part from `y` down, and returns its height. */

static double lay_out_text(FigurePage *page, const char *text, PlyTextStyle type, PlyRole role,
                           double y) {
  if (!text || !*text)
    return 0;
  type.size *= page->scale;
  type.room = page->width - 2 * page->margin;
  double height = ply_pen_set(&page->pen, text, type).height;
  if (page->pen.cr) {
    ply_pen_use_text(&page->pen, role);
    ply_pen_show(&page->pen, page->margin, y, 0, 0);
  }
  return height + 0.35 * type.size;
}

static double lay_out_heading(FigurePage *page) {
  const PlyFigure *figure = page->figure;
  if (!figure->title && !figure->caption)
    return 0;
  double y = page->margin;
  y += lay_out_text(page, figure->title, (PlyTextStyle){18, TRUE, .max_lines = 2}, PLY_ROLE_INK, y);
  g_autofree char *caption = figure->caption ? ply_text_typeset(g_strdup(figure->caption)) : NULL;
  y += lay_out_text(page, caption, (PlyTextStyle){14, .max_lines = 5}, PLY_ROLE_INK, y);
  const char *place = figure->scene && figure->caption ? figure->scene->caption : NULL;
  if (place && g_str_has_suffix(figure->caption, place))
    place = NULL;
  return ceil(y + lay_out_text(page, place, (PlyTextStyle){14, TRUE}, PLY_ROLE_INK, y));
}

static void draw_legend_entry(FigurePage *page, const PlyLayer *layer, PlyBox swatch) {
  cairo_t *cr = page->pen.cr;
  ply_pen_use_text(&page->pen, PLY_ROLE_NEUTRAL);
  ply_pen_show(&page->pen, swatch.x + 1.35 * swatch.width, swatch.y + swatch.height / 2, 0, 0.5);
  cairo_save(cr);
  cairo_translate(cr, round(swatch.x), round(swatch.y));
  ply_board_draw_swatch(cr, page->figure->scene, layer, &page->figure->look, swatch.width);
  cairo_restore(cr);
}

static double lay_out_legend(FigurePage *page, double top) {
  const PlyScene *scene = page->figure->scene;
  gboolean is_used[G_MAXUINT8 + 1] = {FALSE};
  for (guint i = 0; i < scene->shapes->len; i++)
    is_used[ply_scene_shape(scene, i)->layer] = TRUE;

  double side = round(20 * page->scale), line = 1.25 * side, right = page->width - page->margin;
  PlyTextStyle type = {.size = 12.5 * page->scale,
                       .room = MAX(right - page->margin - 1.35 * side, 1)};
  double x = INFINITY, height = 0;
  for (guint i = 0; i < scene->layers->len; i++) {
    const PlyLayer *layer = &g_array_index(scene->layers, PlyLayer, i);
    if (!is_used[i + 1] || !ply_layer_is_shown(layer, page->figure->toggles))
      continue;
    double width = 1.35 * side + ply_pen_set(&page->pen, layer->label, type).width;
    if (x + width > right) {
      x = page->margin;
      height += line;
    }
    if (page->pen.cr)
      draw_legend_entry(page, layer, (PlyBox){x, top + height - line, side, side});
    x += width + side;
  }
  return height;
}

static double lay_out_footer(FigurePage *page, double top) {
  const PlyFigure *figure = page->figure;
  g_autofree char *notice = ply_figure_notice(figure);
  double height = figure->scene && !figure->no_legend ? lay_out_legend(page, top) : 0;
  height += lay_out_text(page, notice, (PlyTextStyle){12, .max_lines = 4}, PLY_ROLE_NEUTRAL,
                         top + height);
  return height > 0 ? ceil(height + 0.7 * page->margin) : 0;
}

/* For a picture of this size, where 0 is whatever it takes. A figure cannot be panned, so a tree
 * that does not fit becomes a profile. */
static PlyCamera tree_camera(const PlyFigure *figure, double width, double height) {
  double side = USUAL_TREE_SIDE * ply_look_scale(&figure->look);
  PlyCamera camera = {figure->width > 0 ? figure->width : side,
                      figure->height > 0 ? (height > 0 ? height : figure->height) : side,
                      figure->look};
  ply_camera_home(&camera, figure->diagram);
  camera.width = width > 0 ? width : figure->width > 0 ? figure->width : MAX_TREE_SIDE;
  camera.height = height > 0 ? height : figure->height > 0 ? figure->height : MAX_TREE_SIDE;
  if (!ply_camera_fit(&camera, figure->diagram))
    camera.form = PLY_FORM_PROFILE;
  return camera;
}

static PlyBox natural_picture(const PlyFigure *figure) {
  double scale = ply_look_scale(&figure->look);
  PlyBox size = {0, 0, 720 * scale, 420 * scale};
  if (figure->scene)
    ply_board_camera_natural_size(&figure->camera, figure->scene, &figure->look, &size.width,
                                  &size.height);
  if (figure->diagram) {
    PlyCamera camera = tree_camera(figure, 0, 0);
    size = ply_diagram_natural_size(figure->diagram, &camera);
  }
  return size;
}

static int within_limits(double side) {
  return (int)CLAMP(ceil(side), PLY_MIN_FIGURE_SIDE, PLY_MAX_FIGURE_SIDE);
}

void ply_figure_size(const PlyFigure *figure, int *width, int *height) {
  PlyBox picture = natural_picture(figure);
  double least = figure->title || figure->caption || figure->diagram ? LEAST_WIDTH_FOR_TEXT : 0;
  double stretch = !figure->scene && !figure->chart ? 1
                   : figure->width > 0              ? figure->width / picture.width
                   : figure->height > 0             ? figure->height / picture.height
                                                    : 1;
  *width = within_limits(figure->width > 0 ? figure->width : MAX(picture.width * stretch, least));
  *height = within_limits(figure->height);
  if (figure->height > 0)
    return;
  PlyFigureInsets insets = ply_figure_insets(figure, *width);
  *height = within_limits(insets.heading + picture.height * stretch + insets.footer);
}

/* A zoomed board would run off the page, and into the legend. */
static PlyViewport board_viewport(const PlyFigure *figure, double width, double height) {
  double margin = figure->camera.width > 0 ? MARGIN / 2 : 0;
  return ply_board_camera_view(&figure->camera, figure->scene, &figure->look, width - margin,
                               height - margin);
}

static void draw_picture(cairo_t *cr, const PlyFigure *figure, double width, double height) {
  if (figure->scene) {
    PlyViewport viewport = board_viewport(figure, width, height);
    ply_board_draw(cr, figure->scene, &figure->look, &viewport, figure->toggles);
  } else if (figure->diagram) {
    PlyCamera camera =
        tree_camera(figure, figure->width > 0 ? width : 0, figure->height > 0 ? height : 0);
    PlyBox natural = ply_diagram_natural_size(figure->diagram, &camera);
    camera.width = width;
    camera.height = height;
    camera.look.scale = ply_look_scale(&figure->look) *
                        CLAMP(MIN(width / natural.width, height / natural.height), 1, 2);
    ply_camera_fit(&camera, figure->diagram);
    ply_diagram_draw(cr, figure->diagram, &camera);
  } else if (figure->chart) {
    ply_chart_draw(cr, figure->chart, &figure->look, width, height, NULL);
  }
}

PlyFigureInsets ply_figure_insets(const PlyFigure *figure, double width) {
  FigurePage page = page_new(NULL, figure, width);
  PlyFigureInsets insets = {lay_out_heading(&page), lay_out_footer(&page, 0)};
  ply_pen_clear(&page.pen);
  return insets;
}

void ply_figure_draw_inset(cairo_t *cr, const PlyFigure *figure, double width, double height,
                           PlyFigureInsets insets) {
  FigurePage page = page_new(cr, figure, width);
  ply_drawing_begin(cr, width, height);
  ply_pen_use_tone(&page.pen, PLY_TONE_PAPER);
  cairo_paint(cr);
  /* On a page too small for all three, the picture comes first. */
  if (insets.heading + insets.footer > 0.6 * height)
    insets.footer = 0;
  else
    lay_out_footer(&page, height - insets.footer);
  if (insets.heading > 0.6 * height)
    insets.heading = 0;
  else
    lay_out_heading(&page);
  cairo_translate(cr, 0, insets.heading);
  draw_picture(cr, figure, width, height - insets.heading - insets.footer);
  cairo_restore(cr);
  ply_pen_clear(&page.pen);
}

void ply_figure_draw(cairo_t *cr, const PlyFigure *figure, double width, double height) {
  ply_figure_draw_inset(cr, figure, width, height, ply_figure_insets(figure, width));
}

/* The notice takes room from the board, so this is about the board as it would be without one. */
static char *board_notice(const PlyFigure *figure) {
  PlyBox picture = natural_picture(figure);
  double stretch = figure->width > 0    ? figure->width / picture.width
                   : figure->height > 0 ? figure->height / picture.height
                                        : 1;
  double width = picture.width * stretch, height = picture.height * stretch;
  if (figure->height > 0) {
    FigurePage page = page_new(NULL, figure, width);
    double legend = figure->no_legend ? 0 : lay_out_legend(&page, 0);
    double words = lay_out_heading(&page) + (legend > 0 ? ceil(legend + 0.7 * page.margin) : 0);
    height = figure->height - MIN(words, 0.6 * figure->height);
    ply_pen_clear(&page.pen);
  }
  PlyViewport viewport = board_viewport(figure, width, height);
  g_autofree char *notice =
      ply_illegible_notice(figure->scene, ply_board_find_illegible(figure->scene, &figure->look,
                                                                   &viewport, figure->toggles));
  return notice ? g_strdup_printf(_("%s. Zoom in, or make the figure larger."), notice) : NULL;
}

char *ply_figure_notice(const PlyFigure *figure) {
  if (figure->scene)
    return board_notice(figure);
  if (!figure->diagram)
    return NULL;
  /* Agents do not count the root among their nodes. */
  guint32 shown = ply_diagram_count_shown(figure->diagram) - 1;
  guint32 all = ply_diagram_count(figure->diagram) - 1;
  PlyCamera camera = tree_camera(figure, 0, 0);
  PlyTreeForm wish = ply_diagram_options(figure->diagram).form;
  if (wish != PLY_FORM_AUTO && wish != camera.form)
    return g_strdup(_("At this size the nodes would be too small to read, so this is a profile. "
                      "Fold the tree, or export it as DOT, to see each node."));
  if (shown == all || camera.form == PLY_FORM_PROFILE || camera.is_whole)
    return NULL;
  return g_strdup_printf(
      ngettext("Showing %u of %u node. “+N” counts the nodes folded under another.",
               "Showing %u of %u nodes. “+N” counts the nodes folded under another.", all),
      shown, all);
}
