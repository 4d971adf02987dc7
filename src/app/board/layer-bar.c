#include "app/board/layer-bar.h"

#include "app/kit/wrap-box.h"

#define SWATCH_SIZE 14

struct _PlyLayerBar {
  PlyPanel parent;
  GtkWidget *chips;
  GtkBox *legend;
  GtkWidget *legend_button, *zoom_button;
  char *listed; /* the layers that have chips, to tell when to make them again */
};

G_DEFINE_FINAL_TYPE(PlyLayerBar, ply_layer_bar, PLY_TYPE_PANEL)

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer id) {
  GtkWidget *self = gtk_widget_get_ancestor(GTK_WIDGET(area), PLY_TYPE_LAYER_BAR);
  const PlyScene *scene = ply_session_get_scene(ply_panel_session(self));
  PlyLook look = ply_look_of(area);
  for (guint i = 0; i < scene->layers->len; i++) {
    const PlyLayer *layer = &g_array_index(scene->layers, PlyLayer, i);
    if (g_str_equal(layer->id, id))
      ply_board_draw_swatch(cr, scene, layer, &look, SWATCH_SIZE);
  }
}

static GtkWidget *beside_swatch(const PlyLayer *layer, GtkWidget *text) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *swatch = ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, g_strdup(layer->id),
                                 g_free);
  gtk_widget_set_size_request(swatch, SWATCH_SIZE, SWATCH_SIZE);
  gtk_widget_set_valign(swatch, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(box), swatch);
  gtk_box_append(GTK_BOX(box), text);
  return box;
}

static void on_toggled(GtkToggleButton *chip, const char *id) {
  PlySession *session =
      ply_panel_session(gtk_widget_get_ancestor(GTK_WIDGET(chip), PLY_TYPE_LAYER_BAR));
  ply_layer_toggles_set(ply_session_get_layers(session), id, gtk_toggle_button_get_active(chip));
  ply_session_emit(session, PLY_CHANGED_SCENE);
}

static void add_chip(PlyLayerBar *self, const PlyLayer *layer) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", layer->label, "ellipsize",
                                  PANGO_ELLIPSIZE_END, "max-width-chars", 24, NULL);
  gboolean is_shown = ply_layer_is_shown(layer, ply_session_get_layers(ply_panel_session(self)));
  GtkWidget *chip =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", beside_swatch(layer, label), "active", is_shown,
                   "tooltip-text", layer->help, "focus-on-click", FALSE, NULL);
  gtk_widget_add_css_class(chip, "chip");
  ply_widget_set_name(chip, layer->label);
  g_signal_connect_data(chip, "toggled", G_CALLBACK(on_toggled), g_strdup(layer->id),
                        (GClosureNotify)G_CALLBACK(g_free), 0);
  gtk_widget_set_parent(chip, self->chips);
}

static void add_legend(PlyLayerBar *self, const PlyLayer *layer) {
  GtkWidget *name = ply_label_new(layer->label, "heading");
  gtk_label_set_max_width_chars(GTK_LABEL(name), 40);
  gtk_box_append(self->legend, beside_swatch(layer, name));
  if (layer->help == NULL)
    return;
  GtkWidget *help = ply_label_new(layer->help, NULL);
  g_object_set(help, "max-width-chars", 44, "margin-start", SWATCH_SIZE + 6, "margin-bottom", 6,
               NULL);
  gtk_box_append(self->legend, help);
}

static char *list_layers(const PlyScene *scene) {
  GString *list = g_string_new(NULL);
  for (guint i = 0; i < scene->layers->len; i++) {
    const PlyLayer *layer = &g_array_index(scene->layers, PlyLayer, i);
    g_string_append_printf(list, "%s\n%s\n%d\n", layer->id, layer->label, layer->role);
  }
  return g_string_free(list, FALSE);
}

static void redraw_swatches(PlyLayerBar *self) {
  for (GtkWidget *chip = gtk_widget_get_first_child(self->chips); chip != NULL;
       chip = gtk_widget_get_next_sibling(chip))
    gtk_widget_queue_draw(gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(chip))));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyLayerBar *self = PLY_LAYER_BAR(panel);
  if (changes & (PLY_CHANGED_DOCUMENT | PLY_CHANGED_BRANCHES | PLY_CHANGED_TEACHING))
    g_clear_pointer(&self->listed, g_free);
  /* The chips stay while a decision is awaited and at the game's end, so the board keeps still. */
  if (!(changes & PLY_CHANGED_SCENE) ||
      (ply_session_get_explanation(session) == NULL && self->listed != NULL))
    return;
  const PlyScene *scene = ply_session_get_scene(session);
  g_autofree char *former = g_steal_pointer(&self->listed);
  self->listed = list_layers(scene);
  if (g_strcmp0(former, self->listed) == 0) {
    /* A swatch copies a shape of its layer, which may have had none when the chip was made. */
    if (ply_session_get_step(session) == PLY_STEP_END && scene->caption == NULL)
      redraw_swatches(self);
    return;
  }
  ply_wrap_box_remove_all(PLY_WRAP_BOX(self->chips));
  ply_box_remove_all(self->legend);
  for (guint i = 0; i < scene->layers->len; i++) {
    add_chip(self, &g_array_index(scene->layers, PlyLayer, i));
    add_legend(self, &g_array_index(scene->layers, PlyLayer, i));
  }
  gtk_widget_set_sensitive(self->legend_button, scene->layers->len > 0);
}

static void attached(PlyPanel *panel, PlySession *session) {
  gtk_widget_set_visible(PLY_LAYER_BAR(panel)->zoom_button, ply_panel_context(panel) != NULL);
}

static void ply_layer_bar_finalize(GObject *object) {
  g_free(PLY_LAYER_BAR(object)->listed);
  G_OBJECT_CLASS(ply_layer_bar_parent_class)->finalize(object);
}

static void ply_layer_bar_class_init(PlyLayerBarClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_layer_bar_finalize;
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->is_spoiler_free = TRUE;
}

static void ply_layer_bar_init(PlyLayerBar *self) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
  self->chips = g_object_new(PLY_TYPE_WRAP_BOX, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  self->legend = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
  gtk_widget_add_css_class(GTK_WIDGET(self->legend), "padded");
  self->legend_button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "help-about-symbolic", "tooltip-text",
                   _("Legend"), "has-frame", FALSE, "valign", GTK_ALIGN_START, "popover",
                   g_object_new(GTK_TYPE_POPOVER, "child", self->legend, NULL), NULL);
  ply_widget_set_name(self->legend_button, _("Legend"));
  self->zoom_button = ply_icon_button_new("zoom-in-symbolic", _("Zoom In on the Head"));
  g_object_set(self->zoom_button, "action-name", "win.board-close-up", "valign", GTK_ALIGN_START,
               "focus-on-click", FALSE, NULL);
  gtk_box_append(box, GTK_WIDGET(self->chips));
  gtk_box_append(box, self->zoom_button);
  gtk_box_append(box, self->legend_button);
  gtk_widget_add_css_class(GTK_WIDGET(self), "layer-bar");
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
}
