#include "app/stage/curve-panel.h"

#include "render/chart.h"
#include "session/playback/playback.h"

#include <math.h>

#define HEADING_HEIGHT 34
#define TALLEST 0.85 /* of its width */

struct _PlyCurvePanel {
  PlyPanel parent;
  PlyChart *chart; /* NULL while there is no curve */
  GtkLabel *reading, *placeholder;
  GtkOverlay *frame;
  GtkWidget *area;
};

G_DEFINE_FINAL_TYPE(PlyCurvePanel, ply_curve_panel, PLY_TYPE_PANEL)

const PlyCurve *ply_session_curve(PlySession *session) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  return explanation != NULL ? ply_trace_get_curve(explanation->trace) : NULL;
}

PlyWish ply_curve_panel_wish(PlyCurvePanel *self) {
  PlyLook look = ply_look_of(self);
  double scale = sqrt(ply_look_scale(&look));
  return (PlyWish){280 * scale, 120 * scale, HEADING_HEIGHT, 0.8, .is_elastic = TRUE};
}

/* In a tall column, a chart that filled it would be all slope. */
static cairo_rectangle_t chart_box(PlyCurvePanel *self) {
  double width = gtk_widget_get_width(self->area), room = gtk_widget_get_height(self->area);
  double height = MIN(room, round(TALLEST * width));
  return (cairo_rectangle_t){0, round((room - height) / 2), width, height};
}

/* The board comes first, so the curve's type grows less for a projector. */
static PlyLook chart_look(PlyCurvePanel *self) {
  PlyLook look = ply_look_of(self);
  look.scale = sqrt(ply_look_scale(&look));
  return look;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  PlyCurvePanel *self = data;
  PlyLook look = chart_look(self);
  cairo_rectangle_t box = chart_box(self);
  cairo_translate(cr, box.x, box.y);
  if (self->chart != NULL)
    ply_chart_draw(cr, self->chart, &look, box.width, box.height, NULL);
}

/* Goes to the end of the layer under the pointer. */
static void on_pressed(PlyCurvePanel *self, int n_presses, double x) {
  PlySession *session = ply_panel_session(self);
  PlyLook look = chart_look(self);
  cairo_rectangle_t box = chart_box(self);
  PlyChartHit hit;
  if (self->chart == NULL ||
      !ply_chart_point_at(self->chart, &look, box.width, box.height, x, NAN, &hit))
    return;
  guint step = ply_curve_point(ply_session_curve(session), (guint)hit.point.x - 1).step;
  ply_playback_pause(ply_playback_of(session));
  ply_session_set_step(session, step);
}

static char *describe_newest(const PlyCurve *curve, guint step) {
  guint count = curve != NULL ? ply_curve_count_at(curve, step) : 0;
  if (count == 0)
    return g_strdup("");
  double value = ply_curve_point(curve, count - 1).value;
  /* TRANSLATORS: a point of a learning curve: "Sweep 5: 0.123". */
  return ply_text_typeset(g_strdup_printf(_("%s %'u: %.3f"), curve->layer_name, count, value));
}

static const char *placeholder_of(PlySession *session) {
  if (ply_session_get_explanation(session) != NULL)
    return _("This decision has no curve.");
  return ply_session_is_settled(session) ? _("There is no decision here.") : _("Thinking…");
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyCurvePanel *self = PLY_CURVE_PANEL(panel);
  if (!(changes & PLY_CHANGED_STEP))
    return;
  const PlyCurve *curve = ply_session_curve(session);
  guint step = ply_session_get_step(session);
  g_autofree char *reading = describe_newest(curve, step);
  ply_chart_free(self->chart);
  self->chart = curve != NULL ? ply_chart_of_curve(curve, step) : NULL;
  gtk_label_set_label(self->reading, reading);
  ply_widget_set_name(self->area, curve != NULL ? curve->name : _("Chart"));
  ply_label_show(self->placeholder, curve == NULL ? placeholder_of(session) : NULL);
  gtk_widget_queue_draw(self->area);
}

static void ply_curve_panel_finalize(GObject *object) {
  ply_chart_free(PLY_CURVE_PANEL(object)->chart);
  G_OBJECT_CLASS(ply_curve_panel_parent_class)->finalize(object);
}

static void ply_curve_panel_class_init(PlyCurvePanelClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_curve_panel_finalize;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_CURVE;
  PLY_SET_TEMPLATE(class, "curve-panel.ui", PlyCurvePanel, reading, placeholder, frame);
}

static void ply_curve_panel_init(PlyCurvePanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->area = ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_IMG, draw, self);
  ply_widget_listen(self->area, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_pressed), self);
  gtk_widget_set_cursor_from_name(self->area, "pointer");
  gtk_overlay_set_child(self->frame, self->area);
}
