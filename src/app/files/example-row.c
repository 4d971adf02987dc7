#include "app/files/example-row.h"

#include "app/kit/widgets.h"
#include "render/board/board.h"
#include "render/pen.h"
#include "session/files/example.h"

#define THUMBNAIL_SIDE 52
/* The board is drawn this many times larger, then shrunk, since its lines need whole pixels. */
#define ENLARGEMENT 3

struct _PlyExampleRow {
  GtkListBoxRow parent;
  PlyScenario *example;
  PlyScene *scene;
  GtkWidget *thumbnail;
};

G_DEFINE_FINAL_TYPE(PlyExampleRow, ply_example_row, GTK_TYPE_LIST_BOX_ROW)

/* The board alone: its margins, with their coordinates, fall outside the picture. */
static cairo_surface_t *draw_board(const PlyScene *scene, const PlyLook *look, double side) {
  double unit = side / MAX(scene->width, scene->height);
  unit = scene->is_grid ? ceil(unit) : unit;
  int width = (int)(unit * scene->width), height = (int)(unit * scene->height);
  PlyViewport viewport = {.x = side,
                          .y = side,
                          .unit = unit,
                          .width = width + 2 * side,
                          .height = height + 2 * side,
                          .type_size = side / 9};
  cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  cairo_t *cr = cairo_create(picture);
  ply_colour_use(cr, ply_palette_tone(look->theme, PLY_TONE_PAPER));
  cairo_paint(cr);
  cairo_translate(cr, -side, -side);
  ply_board_draw(cr, scene, look, &viewport, NULL);
  cairo_destroy(cr);
  return picture;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  const PlyScene *scene = PLY_EXAMPLE_ROW(data)->scene;
  PlyLook look = ply_look_of(area);
  double unit = MIN(width / scene->width, height / scene->height);
  PlyBox box = {0, 0, round(unit * scene->width), round(unit * scene->height)};
  cairo_surface_t *picture = draw_board(scene, &look, ENLARGEMENT * THUMBNAIL_SIDE);
  cairo_translate(cr, floor((width - box.width) / 2), floor((height - box.height) / 2));
  cairo_save(cr);
  ply_path_rounded(cr, box, 4);
  cairo_scale(cr, box.width / cairo_image_surface_get_width(picture),
              box.height / cairo_image_surface_get_height(picture));
  cairo_set_source_surface(cr, picture, 0, 0);
  cairo_fill(cr);
  cairo_restore(cr);
  ply_path_rounded(cr, ply_box_grow(box, -0.5), 4);
  ply_colour_use(cr, ply_palette_tone(look.theme, PLY_TONE_RULE));
  ply_path_stroke(cr, 1);
  cairo_surface_destroy(picture);
}

/* A screen reader has these words from the row. */
static GtkWidget *new_line(const char *text) {
  return g_object_new(GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, "label",
                      text, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                      "max-width-chars", 10, NULL);
}

static GtkWidget *new_caption(const char *title, const char *agent) {
  GtkBox *lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                               TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *second = new_line(agent);
  gtk_widget_add_css_class(second, "caption");
  gtk_widget_add_css_class(second, "dim-label");
  gtk_box_append(lines, new_line(title));
  gtk_box_append(lines, second);
  return GTK_WIDGET(lines);
}

GtkWidget *ply_example_row_new(const char *name, PlyScenario *example) {
  const char *agent = _(ply_example_get_player(example)->agent->label);
  GtkBox *box =
      g_object_new(GTK_TYPE_BOX, "spacing", 10, "margin-top", 4, "margin-bottom", 4, NULL);
  PlyExampleRow *self =
      g_object_new(PLY_TYPE_EXAMPLE_ROW, "child", box, "action-target", g_variant_new_string(name),
                   "action-name", "win.example", NULL);
  self->example = example;
  self->scene = ply_example_sketch(example);
  self->thumbnail = ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_PRESENTATION, draw, self);
  gtk_widget_set_size_request(self->thumbnail, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
  gtk_box_append(box, self->thumbnail);
  gtk_box_append(box, new_caption(example->title, agent));
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 example->title, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, agent, -1);
  return GTK_WIDGET(self);
}

const PlyScenario *ply_example_row_get_example(PlyExampleRow *self) {
  return self->example;
}

void ply_example_row_set_scene(PlyExampleRow *self, PlyScene *scene) {
  ply_scene_free(self->scene);
  self->scene = scene;
  gtk_widget_queue_draw(self->thumbnail);
}

static void ply_example_row_finalize(GObject *object) {
  ply_scenario_free(PLY_EXAMPLE_ROW(object)->example);
  ply_scene_free(PLY_EXAMPLE_ROW(object)->scene);
  G_OBJECT_CLASS(ply_example_row_parent_class)->finalize(object);
}

static void ply_example_row_class_init(PlyExampleRowClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_example_row_finalize;
}

static void ply_example_row_init(PlyExampleRow *self) {
}
