#include "app/edit/readings-dialog.h"

#include "session/edit/paste.h"

#define THUMBNAIL_SIDE 180
#define MARGIN 20

struct _PlyReadingsDialog {
  PlyDialog parent;
  GPtrArray *readings;
  gboolean is_bare;
  GtkFlowBox *thumbnails;
};

G_DEFINE_FINAL_TYPE(PlyReadingsDialog, ply_readings_dialog, PLY_TYPE_DIALOG)

static const PlyState *state_of(const PlyScenario *reading) {
  return ply_scenario_end(reading)->state;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer reading) {
  g_autoptr(PlyScene) scene = ply_state_describe(state_of(reading), PLY_NO_SEAT);
  PlyLook look = ply_look_of(area);
  PlyViewport viewport = ply_viewport_fit(scene, &look, width, height);
  /* No badge needs the usual margins. */
  viewport.roster = PLY_ROSTER_NOWHERE;
  viewport.unit =
      MIN((width - 2.0 * MARGIN) / scene->width, (height - 2.0 * MARGIN) / scene->height);
  viewport.x = (width - viewport.unit * scene->width) / 2;
  viewport.y = (height - viewport.unit * scene->height) / 2;
  ply_board_draw(cr, scene, &look, &viewport, NULL);
}

static gboolean confirm(PlyDialog *dialog, GError **error) {
  PlyReadingsDialog *self = PLY_READINGS_DIALOG(dialog);
  g_autoptr(GList) selected = gtk_flow_box_get_selected_children(self->thumbnails);
  if (selected == NULL)
    return ply_fail(error, _("Choose one of the boards."));
  ply_session_paste(ply_context_of(self)->session,
                    self->readings->pdata[gtk_flow_box_child_get_index(selected->data)],
                    self->is_bare);
  ply_reset_view(self);
  return TRUE;
}

static void on_activated(PlyReadingsDialog *self) {
  if (confirm(PLY_DIALOG(self), NULL))
    gtk_window_close(GTK_WINDOW(self));
}

static void ply_readings_dialog_finalize(GObject *object) {
  g_ptr_array_unref(PLY_READINGS_DIALOG(object)->readings);
  G_OBJECT_CLASS(ply_readings_dialog_parent_class)->finalize(object);
}

static void ply_readings_dialog_class_init(PlyReadingsDialogClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_readings_dialog_finalize;
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  PLY_SET_TEMPLATE(class, "readings-dialog.ui", PlyReadingsDialog, thumbnails);
  PLY_BIND_CALLBACKS(class, on_activated);
}

static void ply_readings_dialog_init(PlyReadingsDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void add_thumbnail(PlyReadingsDialog *self, guint index) {
  PlyScenario *reading = self->readings->pdata[index];
  PlyPoint place = state_of(reading)->game->locate(state_of(reading), 0, PLY_NO_MOVE);
  g_autofree char *name = g_strdup_printf(_("Reading %u: head on %d,%d"), index + 1, (int)place.x,
                                          ply_state_row(state_of(reading), (int)place.y));
  GtkWidget *area = ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_PRESENTATION, draw, reading);
  GtkWidget *child =
      g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", area, "tooltip-text", name, "width-request",
                   THUMBNAIL_SIDE, "height-request", THUMBNAIL_SIDE, NULL);
  ply_widget_set_name(child, name);
  gtk_flow_box_append(self->thumbnails, child);
}

void ply_readings_dialog_present(PlyContext *context, GPtrArray *readings, gboolean is_bare) {
  PlyReadingsDialog *self = g_object_new(PLY_TYPE_READINGS_DIALOG, NULL);
  guint columns = readings->len == 2 || readings->len == 4 ? 2 : 3;
  self->readings = g_ptr_array_ref(readings);
  self->is_bare = is_bare;
  for (guint i = 0; i < readings->len; i++)
    add_thumbnail(self, i);
  gtk_flow_box_set_min_children_per_line(self->thumbnails, columns);
  gtk_flow_box_set_max_children_per_line(self->thumbnails, columns);
  GtkFlowBoxChild *first = gtk_flow_box_get_child_at_index(self->thumbnails, 0);
  gtk_flow_box_select_child(self->thumbnails, first);
  ply_dialog_present(self, context);
  gtk_widget_grab_focus(GTK_WIDGET(first));
}
