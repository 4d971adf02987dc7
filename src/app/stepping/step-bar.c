/* The controls inside a decision. It is a page of a GtkStack, and shows itself while inside. */
#include "app/kit/panel.h"
#include "session/playback/stepping.h"

#include <math.h>

static const struct {
  const char *name, *label, *previous, *next;
} strides[] = {
    [PLY_STRIDE_STEP] = {"step", NC_("stride", "Step"), N_("Previous Step"), N_("Next Step")},
    [PLY_STRIDE_LEVEL] = {"layer", NC_("stride", "Layer"), N_("Previous Layer"), N_("Next Layer")},
    [PLY_STRIDE_OPTION] = {"option", NC_("stride", "Option"), N_("Previous Option"),
                           N_("Next Option")},
};

G_DECLARE_FINAL_TYPE(PlyStepBar, ply_step_bar, PLY, STEP_BAR, PlyPanel)

struct _PlyStepBar {
  PlyPanel parent;
  GtkBox *strides;
  GtkLabel *place;
  GtkAdjustment *steps;
  GtkWidget *previous[G_N_ELEMENTS(strides)], *next[G_N_ELEMENTS(strides)];
  gboolean is_showing; /* so that the slider's moves are not taken for the user's */
};

G_DEFINE_FINAL_TYPE(PlyStepBar, ply_step_bar, PLY_TYPE_PANEL)

static gboolean may_step(PlyStepBar *self) {
  PlySession *session = ply_panel_session(self);
  ply_playback_pause(ply_playback_of(session));
  if (ply_session_is_settled(session) && ply_session_count_steps(session) == 0) {
    ply_session_notice(session, _("There are no steps to show here"));
    return FALSE;
  }
  return TRUE;
}

/* Halting on the last step keeps the bar under the pointer. */
static void stride(GSimpleAction *action, GVariant *name, gpointer self) {
  gboolean forwards = g_str_equal(g_action_get_name(G_ACTION(action)), "step-forward");
  PlyStride kind = PLY_STRIDE_OPTION;
  while (kind > 0 && !g_str_equal(strides[kind].name, g_variant_get_string(name, NULL)))
    kind--;
  if (may_step(self))
    ply_session_stride_inside(ply_panel_session(self), kind, forwards);
}

static void step_into(GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (may_step(self))
    ply_session_set_step(ply_panel_session(self), 0);
}

static void step_out(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ply_session_set_step(ply_panel_session(self), PLY_STEP_END);
}

static void on_slid(PlyStepBar *self) {
  if (self->is_showing)
    return;
  ply_session_set_step(ply_panel_session(self),
                       (guint)lround(gtk_adjustment_get_value(self->steps)) - 1);
}

/* Whether the trace is divided into several of these. */
static gboolean has_strides(const PlyTrace *trace, PlyStride stride) {
  return stride == PLY_STRIDE_STEP || ply_trace_stride(trace, PLY_STEP_END, stride, FALSE) > 0;
}

static char *describe_place(const PlyMoment *moment) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("Step %'u of %'u"), moment->step + 1,
                  ply_trace_count_steps(moment->trace));
  if (moment->option != PLY_NO_MOVE)
    g_string_append_printf(text, " · %s %s", ply_move_arrow(moment->option),
                           ply_move_label(moment->option));
  if (moment->level >= 0 && has_strides(moment->trace, PLY_STRIDE_LEVEL))
    g_string_append_printf(g_string_append(text, " · "), _("layer %d"), moment->level);
  if (ply_trace_is_cut_short(moment->trace))
    g_string_append_printf(text, " · %s", _("cut short"));
  return g_string_free(text, FALSE);
}

static void show_place(PlyStepBar *self, const PlyMoment *moment) {
  guint count = ply_trace_count_steps(moment->trace);
  g_autofree char *place = describe_place(moment);
  gtk_label_set_label(self->place, place);
  self->is_showing = TRUE;
  gtk_adjustment_configure(self->steps, moment->step + 1, 1, count, 1, MAX(count / 20, 1), 0);
  self->is_showing = FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(strides); i++) {
    gtk_widget_set_sensitive(gtk_widget_get_parent(self->next[i]), has_strides(moment->trace, i));
    gtk_widget_set_sensitive(self->previous[i], moment->step > 0);
    gtk_widget_set_sensitive(self->next[i], moment->step + 1 < count);
  }
}

static void show_page(PlyStepBar *self, gboolean is_shown) {
  GtkWidget *stack = gtk_widget_get_parent(GTK_WIDGET(self));
  if (!is_shown && gtk_widget_get_focus_child(stack) == GTK_WIDGET(self))
    ply_return_to_board(self);
  gtk_stack_set_visible_child(GTK_STACK(stack),
                              is_shown ? GTK_WIDGET(self) : gtk_widget_get_first_child(stack));
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"step-into", step_into},
      {"step-out", step_out},
      {"step-forward", stride, "s"},
      {"step-back", stride, "s"},
  };
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyStepBar *self = PLY_STEP_BAR(panel);
  const PlyMoment *moment = ply_session_get_moment(session);
  if (!(changes & PLY_CHANGED_STEP))
    return;
  gboolean is_midway = moment != NULL && moment->step != PLY_STEP_END;
  if (is_midway)
    show_place(self, moment);
  show_page(self, is_midway);
  if (ply_session_is_settled(session))
    ply_action_enable(panel, "step-into", ply_session_count_steps(session) > 0);
}

static void on_stride_clicked(GtkWidget *button, const char *name) {
  gboolean forwards = gtk_widget_get_next_sibling(button) == NULL;
  gtk_widget_activate_action(button, forwards ? "win.step-forward" : "win.step-back", "s", name);
}

/* They have no action of their own, which would keep them sensitive at the trace's ends. */
static GtkWidget *add_stride_button(GtkBox *group, const char *icon, const char *label,
                                    const char *name) {
  GtkWidget *button = ply_icon_button_new(icon, label);
  gtk_widget_set_focus_on_click(button, FALSE);
  g_signal_connect(button, "clicked", G_CALLBACK(on_stride_clicked), (gpointer)name);
  gtk_box_append(group, button);
  return button;
}

static void ply_step_bar_class_init(PlyStepBarClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "step-bar.ui", PlyStepBar, strides, place, steps);
  PLY_BIND_CALLBACKS(class, on_slid);
}

static void ply_step_bar_init(PlyStepBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (gsize i = 0; i < G_N_ELEMENTS(strides); i++) {
    GtkBox *group = g_object_new(GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(group), "stride");
    self->previous[i] =
        add_stride_button(group, "go-up-symbolic", _(strides[i].previous), strides[i].name);
    gtk_box_append(group, gtk_label_new(g_dpgettext2(NULL, "stride", strides[i].label)));
    self->next[i] =
        add_stride_button(group, "go-down-symbolic", _(strides[i].next), strides[i].name);
    gtk_box_append(self->strides, GTK_WIDGET(group));
  }
}
