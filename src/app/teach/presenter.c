#include "app/teach/presenter.h"

#include "app/teach/course.h"
#include "app/teach/veils.h"

/* From this size of window up, the type is larger again. */
#define VAST_WIDTH 1500
#define VAST_HEIGHT 1000

struct _PlyPresenter {
  PlyPanel parent;
  GtkLabel *caption;
  gboolean had_sidebar;
  PlyVeiling veiling;
};

G_DEFINE_FINAL_TYPE(PlyPresenter, ply_presenter, PLY_TYPE_PANEL)

gboolean ply_presenter_is_on(gpointer widget) {
  return gtk_widget_has_css_class(GTK_WIDGET(ply_context_of(widget)->window), "presenting");
}

static PlyVeiling veiling_for(PlyPresenter *self, PlySession *session) {
  const PlyCourse *course = ply_course_of(self);
  const PlyStaging *staging = ply_course_staging(course);
  PlyShownPanels panels = PLY_SHOW_DECISION | PLY_SHOW_TREE;
  if (ply_session_get_step(session) != PLY_STEP_END)
    panels |= PLY_SHOW_ALGORITHM;
  return (PlyVeiling){ply_presenter_is_on(self), ply_session_is_concealed(session),
                      !ply_session_is_at_end(session), staging != NULL ? staging->panels : panels};
}

static void show_caption(PlyPresenter *self, PlySession *session) {
  const PlyState *state = ply_session_get_match(session)->state;
  g_autofree char *score = ply_state_scoreline(state);
  g_autofree char *tick = g_strdup_printf(_("Tick %u"), state->tick);
  g_autofree char *caption = g_strjoin(" · ", tick, score, NULL);
  gtk_label_set_label(self->caption, caption);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyPresenter *self = PLY_PRESENTER(panel);
  PlyVeiling veiling = veiling_for(self, session);
  gtk_widget_set_visible(GTK_WIDGET(self), veiling.is_presenting);
  if (veiling.is_presenting)
    show_caption(self, session);
  if (memcmp(&veiling, &self->veiling, sizeof veiling) == 0)
    return;
  self->veiling = veiling;
  ply_veils_apply(GTK_WIDGET(ply_context_of(self)->window), &veiling);
}

static void suit_size(PlyPresenter *self, int width, int height) {
  if (ply_context_of(self) != NULL)
    ply_widget_set_style(ply_context_of(self)->window, "vast",
                         width >= VAST_WIDTH && height >= VAST_HEIGHT);
}

static void set_presenting(GSimpleAction *action, GVariant *state, gpointer data) {
  PlyPresenter *self = data;
  PlyContext *context = ply_context_of(self);
  AdwFlap *flap = ADW_FLAP(gtk_widget_get_ancestor(GTK_WIDGET(self), ADW_TYPE_FLAP));
  gboolean is_on = g_variant_get_boolean(state);
  if (is_on == ply_presenter_is_on(self))
    return;
  g_simple_action_set_state(action, state);
  ply_widget_set_style(context->window, "presenting", is_on);
  if (is_on)
    self->had_sidebar = adw_flap_get_reveal_flap(flap);
  adw_flap_set_locked(flap, is_on);
  adw_flap_set_reveal_flap(flap, !is_on && self->had_sidebar);
  (is_on ? gtk_window_fullscreen : gtk_window_unfullscreen)(context->window);
  ply_return_to_board(context);
  ply_session_emit(ply_panel_session(self), PLY_CHANGED_TEACHING | PLY_CHANGED_SCENE);
}

static void leave(PlyContext *context) {
  g_action_group_change_action_state(G_ACTION_GROUP(context->window), "present",
                                     g_variant_new_boolean(FALSE));
}

static void on_fullscreen_changed(PlyContext *context) {
  if (!gtk_window_is_fullscreen(context->window))
    leave(context);
}

/* A clicker must work wherever the focus is, so its keys are taken before any widget's. */
static gboolean on_key(PlyContext *context, guint key) {
  GtkWidget *focus = gtk_window_get_focus(context->window);
  if (!ply_presenter_is_on(context) ||
      (focus != NULL && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) != NULL))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Escape)
    leave(context);
  else if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
    g_action_group_activate_action(G_ACTION_GROUP(context->window),
                                   key == GDK_KEY_Page_Down ? "advance" : "retreat", NULL);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

/* The controller added last hears first, so this waits until the window has all its others. */
static void on_window_ready(PlyPresenter *self, GtkWidget *window) {
  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), ply_context_of(self));
  gtk_widget_add_controller(window, keys);
  g_signal_connect_object(gtk_native_get_surface(GTK_NATIVE(window)), "layout",
                          G_CALLBACK(suit_size), self, G_CONNECT_SWAPPED);
}

static void attached(PlyPanel *panel, PlySession *session) {
  PlyContext *context = ply_context_of(panel);
  ply_actions_add(panel, &(GActionEntry){"present", NULL, NULL, "false", set_presenting}, 1);
  g_signal_connect_swapped(context->window, "notify::fullscreened",
                           G_CALLBACK(on_fullscreen_changed), context);
  g_signal_connect_object(context->window, "realize", G_CALLBACK(on_window_ready), panel,
                          G_CONNECT_SWAPPED);
}

static void ply_presenter_class_init(PlyPresenterClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_PANEL_CLASS(class)->is_spoiler_free = TRUE;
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
