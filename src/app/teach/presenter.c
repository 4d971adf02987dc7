/* Presentation mode, and the caption that stands in for the header and the time bar. */
#include "app/kit/panel.h"

/* From this size of window up, the type is larger again. */
#define VAST_WIDTH 1500
#define VAST_HEIGHT 1000

G_DECLARE_FINAL_TYPE(PlyPresenter, ply_presenter, PLY, PRESENTER, PlyPanel)

struct _PlyPresenter {
  PlyPanel parent;
  GtkLabel *caption;
  gboolean had_sidebar;
};

G_DEFINE_FINAL_TYPE(PlyPresenter, ply_presenter, PLY_TYPE_PANEL)

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  const PlyState *state = ply_session_get_match(session)->state;
  gtk_widget_set_visible(GTK_WIDGET(panel), ply_panel_context(panel)->is_presenting);
  if (!ply_panel_context(panel)->is_presenting)
    return;
  g_autofree char *score = ply_state_scoreline(state);
  g_autofree char *tick = g_strdup_printf(_("Tick %u"), state->tick);
  g_autofree char *caption = g_strjoin(" · ", tick, score, NULL);
  gtk_label_set_label(PLY_PRESENTER(panel)->caption, caption);
}

static void follow_mode(PlyPresenter *self) {
  PlyContext *context = ply_panel_context(self);
  gboolean is_on = context->is_presenting;
  ply_widget_set_style(context->window, "presenting", is_on);
  if (is_on)
    self->had_sidebar = adw_flap_get_reveal_flap(context->flap);
  adw_flap_set_locked(context->flap, is_on);
  adw_flap_set_reveal_flap(context->flap, !is_on && self->had_sidebar);
  (is_on ? gtk_window_fullscreen : gtk_window_unfullscreen)(context->window);
  ply_return_to_board(context);
  ply_session_emit(context->session, PLY_CHANGED_TEACHING | PLY_CHANGED_SCENE);
}

static void on_fullscreen_changed(PlyPresenter *self, GParamSpec *spec, GtkWindow *window) {
  if (!gtk_window_is_fullscreen(window))
    g_object_set(ply_panel_context(self), "presenting", FALSE, NULL);
}

/* A clicker must work wherever the focus is, so its keys are taken before any widget's. */
static gboolean on_key(PlyPresenter *self, guint key) {
  PlyContext *context = ply_panel_context(self);
  if (!context->is_presenting || ply_context_focus_is_in(context, GTK_TYPE_POPOVER))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Escape)
    g_object_set(context, "presenting", FALSE, NULL);
  else if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
    gtk_widget_activate_action(GTK_WIDGET(self),
                               key == GDK_KEY_Page_Down ? "win.advance" : "win.retreat", NULL);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void suit_size(PlyPresenter *self, int width, int height) {
  PlyContext *context = ply_panel_context(self);
  if (context->window != NULL)
    ply_widget_set_style(context->window, "vast", width >= VAST_WIDTH && height >= VAST_HEIGHT);
}

static void on_window_realized(PlyPanel *panel, GtkNative *window) {
  ply_follow(panel, gtk_native_get_surface(window), "layout", G_CALLBACK(suit_size));
}

static void attached(PlyPanel *panel, PlySession *session) {
  PlyContext *context = ply_panel_context(panel);
  ply_follow(panel, context, "notify::presenting", G_CALLBACK(follow_mode));
  ply_follow(panel, context->keys, "key-pressed", G_CALLBACK(on_key));
  ply_follow(panel, context->window, "notify::fullscreened", G_CALLBACK(on_fullscreen_changed));
  ply_follow(panel, context->window, "realize", G_CALLBACK(on_window_realized));
}

static void ply_presenter_class_init(PlyPresenterClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
}

static void ply_presenter_init(PlyPresenter *self) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *button = ply_icon_button_new("view-restore-symbolic", _("Leave the Presentation"));
  self->caption = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                               PANGO_ELLIPSIZE_END, NULL);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.present");
  gtk_box_append(box, GTK_WIDGET(self->caption));
  gtk_box_append(box, button);
  gtk_widget_add_css_class(GTK_WIDGET(self), "presenter");
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
}
