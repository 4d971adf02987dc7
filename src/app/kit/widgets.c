#include "app/kit/widgets.h"

PlyLook ply_look_of(gpointer widget) {
  AdwStyleManager *style = adw_style_manager_get_default();
  const PangoFontDescription *font =
      pango_context_get_font_description(gtk_widget_get_pango_context(widget));
  GtkRoot *root = gtk_widget_get_root(widget);
  gboolean presents = root != NULL && gtk_widget_has_css_class(GTK_WIDGET(root), "presenting");
  return (PlyLook){
      ply_theme_for(adw_style_manager_get_dark(style), adw_style_manager_get_high_contrast(style)),
      g_intern_string(pango_font_description_get_family(font)),
      presents ? PLY_PRESENTATION_SCALE : 1,
  };
}

GtkWidget *ply_drawing_area_new(GtkAccessibleRole role, GtkDrawingAreaDrawFunc draw,
                                gpointer data) {
  GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", role, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, data, NULL);
  ply_follow(area, adw_style_manager_get_default(), "notify", G_CALLBACK(gtk_widget_queue_draw));
  return area;
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer role) {
  ply_colour_use(cr, ply_palette_fill(ply_look_of(area).theme, GPOINTER_TO_INT(role)));
  cairo_arc(cr, width / 2.0, height / 2.0, MIN(width, height) / 2.0, 0, 2 * G_PI);
  cairo_fill(cr);
}

GtkWidget *ply_swatch_new(PlyRole role) {
  GtkWidget *swatch =
      ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_PRESENTATION, draw_swatch, GINT_TO_POINTER(role));
  gtk_widget_set_size_request(swatch, 10, 10);
  return swatch;
}

G_DECLARE_FINAL_TYPE(PlyIconButton, ply_icon_button, PLY, ICON_BUTTON, GtkButton)

struct _PlyIconButton {
  GtkButton parent;
};

G_DEFINE_FINAL_TYPE(PlyIconButton, ply_icon_button, GTK_TYPE_BUTTON)

static void name_after_tooltip(GtkWidget *button) {
  if (gtk_widget_get_tooltip_text(button) != NULL)
    ply_widget_set_name(button, gtk_widget_get_tooltip_text(button));
}

static void ply_icon_button_class_init(PlyIconButtonClass *class) {
}

static void ply_icon_button_init(PlyIconButton *self) {
  gtk_widget_add_css_class(GTK_WIDGET(self), "flat");
  gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
  g_signal_connect(self, "notify::tooltip-text", G_CALLBACK(name_after_tooltip), NULL);
}

GtkWidget *ply_icon_button_new(const char *icon, const char *label) {
  return g_object_new(ply_icon_button_get_type(), "icon-name", icon, "tooltip-text", label, NULL);
}

GtkWidget *ply_label_new(const char *text, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  if (style != NULL)
    gtk_widget_add_css_class(label, style);
  return label;
}

void ply_label_show(GtkLabel *label, const char *text) {
  gtk_label_set_label(label, text != NULL ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(label), text != NULL && *text != '\0');
}

void ply_widget_set_name(gpointer widget, const char *accessible_name) {
  /* Newer GTK names a drop-down after its value, which the button inside it already tells. */
  if (GTK_IS_DROP_DOWN(widget))
    gtk_accessible_reset_relation(widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_name, -1);
}

void ply_widget_set_style(gpointer widget, const char *style, gboolean on) {
  if (on)
    gtk_widget_add_css_class(widget, style);
  else
    gtk_widget_remove_css_class(widget, style);
}

int ply_spin_get(GtkSpinButton *spin) {
  gtk_spin_button_update(spin);
  return gtk_spin_button_get_value_as_int(spin);
}

void ply_spin_set(GtkSpinButton *spin, int value, int min, int max) {
  gtk_adjustment_configure(gtk_spin_button_get_adjustment(spin), value, min, max, 1, 10, 0);
}

void ply_box_remove_all(GtkBox *box) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box))) != NULL;)
    gtk_box_remove(box, child);
}

guint ply_widget_get_index(gpointer widget) {
  guint index = 0;
  while ((widget = gtk_widget_get_prev_sibling(widget)) != NULL)
    index++;
  return index;
}

gpointer ply_widget_listen(gpointer widget, gpointer controller, const char *signal,
                           GCallback handler, gpointer owner) {
  ply_follow(owner, controller, signal, handler);
  gtk_widget_add_controller(widget, controller);
  return controller;
}

void ply_menu_append_text(GMenu *menu, const char *text, const char *action, GVariant *target) {
  g_autoptr(GString) label = g_string_new(text);
  g_string_replace(label, "_", "__", 0);
  g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target_value(item, action, target);
  g_menu_append_item(menu, item);
}

char *ply_abridge(const char *message) {
  if (message == NULL)
    return NULL;
  g_autofree char *text = g_strchomp(g_strdup(message));
  const char *last = strrchr(text, '\n');
  return g_strdup_printf("%.*s%s", (int)strcspn(text, "\n"), text, last != NULL ? last : "");
}

/* The bounds are taken in the scrolled content, so earlier requests do not put them out of date. */
static void scroll_nearest(GtkWidget *widget, GdkFrameClock *clock) {
  const double margin = 8;
  GtkWidget *viewport = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
  g_signal_handlers_disconnect_by_func(clock, scroll_nearest, widget);
  if (viewport == NULL || !gtk_widget_get_mapped(widget))
    return;
  GtkWidget *content = gtk_viewport_get_child(GTK_VIEWPORT(viewport));
  graphene_rect_t bounds, whole;
  if (!gtk_widget_compute_bounds(widget, content, &bounds) ||
      !gtk_widget_compute_bounds(content, content, &whole))
    return;
  double top = bounds.origin.y - whole.origin.y;
  gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)), top - margin,
                            top + bounds.size.height + margin);
}

/* The clock is the window's, since a widget that is about to be shown has none yet. */
void ply_widget_scroll_into_view(gpointer widget) {
  GtkRoot *root = gtk_widget_get_root(widget);
  GdkFrameClock *clock = root != NULL ? gtk_widget_get_frame_clock(GTK_WIDGET(root)) : NULL;
  if (clock == NULL)
    return;
  g_signal_handlers_disconnect_by_func(clock, scroll_nearest, widget);
  g_signal_connect_object(clock, "layout", G_CALLBACK(scroll_nearest), widget,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
}

static void set_up_item(GtkListItemFactory *factory, GtkListItem *item, gpointer is_cut) {
  gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                             is_cut ? PANGO_ELLIPSIZE_END : 0, NULL));
}

static void bind_item(GtkListItemFactory *factory, GtkListItem *item) {
  gtk_label_set_label(GTK_LABEL(gtk_list_item_get_child(item)),
                      gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

static GtkListItemFactory *new_factory(gboolean is_cut) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_item), GINT_TO_POINTER(is_cut));
  g_signal_connect(factory, "bind", G_CALLBACK(bind_item), NULL);
  return factory;
}

GtkDropDown *ply_drop_down_new(const char *name) {
  g_autoptr(GtkListItemFactory) button = new_factory(TRUE);
  g_autoptr(GtkListItemFactory) popup = new_factory(FALSE);
  GtkDropDown *list = g_object_new(GTK_TYPE_DROP_DOWN, "factory", button, "list-factory", popup,
                                   "hexpand", TRUE, NULL);
  ply_widget_set_name(list, name);
  return list;
}

void ply_drop_down_fill(GtkDropDown *list, const char *const *labels, guint selected) {
  g_autoptr(GtkStringList) model = gtk_string_list_new(labels);
  gtk_drop_down_set_model(list, G_LIST_MODEL(model));
  gtk_drop_down_set_selected(list, selected);
}
