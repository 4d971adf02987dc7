#include "app/stepping/code-line.h"

#include "app/kit/widgets.h"

/* In letters. */
#define HANGING_INDENT 3
#define MAX_INDENT 16
#define LEAST_WIDTH 28

struct _PlyCodeLine {
  GtkWidget parent;
  char *words;
  int indent;
};

G_DEFINE_FINAL_TYPE(PlyCodeLine, ply_code_line, GTK_TYPE_WIDGET)

/* In Pango's units. */
static int letter_width(GtkWidget *widget) {
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, "0");
  int width = 0;
  pango_layout_get_size(layout, &width, NULL);
  return width;
}

static PangoLayout *lay_out(GtkWidget *widget, int width) {
  const PlyCodeLine *self = PLY_CODE_LINE(widget);
  int letter = letter_width(widget);
  PangoLayout *layout = gtk_widget_create_pango_layout(widget, self->words);
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_indent(layout, -HANGING_INDENT * letter);
  pango_layout_set_width(layout, width < 0 ? -1 : width * PANGO_SCALE - self->indent * letter);
  return layout;
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int width, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = PANGO_PIXELS_CEIL(LEAST_WIDTH * letter_width(widget));
  } else {
    g_autoptr(PangoLayout) layout = lay_out(widget, width);
    pango_layout_get_pixel_size(layout, NULL, minimum);
  }
  *natural = *minimum;
  *minimum_baseline = *natural_baseline = -1;
}

static void snapshot(GtkWidget *widget, GtkSnapshot *picture) {
  g_autoptr(PangoLayout) layout = lay_out(widget, gtk_widget_get_width(widget));
  int left = PANGO_PIXELS(PLY_CODE_LINE(widget)->indent * letter_width(widget));
  gtk_snapshot_render_layout(picture, gtk_widget_get_style_context(widget), left, 0, layout);
}

static void finalize(GObject *object) {
  g_free(PLY_CODE_LINE(object)->words);
  G_OBJECT_CLASS(ply_code_line_parent_class)->finalize(object);
}

static void ply_code_line_class_init(PlyCodeLineClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = finalize;
  widget_class->get_request_mode = get_request_mode;
  widget_class->measure = measure;
  widget_class->snapshot = snapshot;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void ply_code_line_init(PlyCodeLine *self) {
  gtk_widget_set_hexpand(GTK_WIDGET(self), TRUE);
}

GtkWidget *ply_code_line_new(const char *text) {
  PlyCodeLine *self = g_object_new(PLY_TYPE_CODE_LINE, NULL);
  gsize indent = strspn(text, " ");
  self->indent = (int)MIN(indent, MAX_INDENT);
  self->words = g_strdup(text + indent);
  ply_widget_set_name(self, self->words);
  return GTK_WIDGET(self);
}
