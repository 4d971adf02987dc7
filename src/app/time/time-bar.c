/* The buttons that move through time, the tick, the score and the speed. */
#include "app/kit/panel.h"

static const int speeds[] = {1, 2, 4, 8, 15, 30, 60, 120, 500, PLY_FULL_SPEED};

G_DECLARE_FINAL_TYPE(PlyTimeBar, ply_time_bar, PLY, TIME_BAR, PlyPanel)

struct _PlyTimeBar {
  PlyPanel parent;
  GtkLabel *position;
  GtkMenuButton *speed;
};

G_DEFINE_FINAL_TYPE(PlyTimeBar, ply_time_bar, PLY_TYPE_PANEL)

static char *describe_speed(int speed) {
  if (speed == PLY_FULL_SPEED)
    return g_strdup(_("Full speed"));
  return g_strdup_printf(ngettext("%d tick/s", "%d ticks/s", speed), speed);
}

static void choose_speed(GSimpleAction *action, GVariant *speed, gpointer self) {
  ply_playback_set_speed(ply_playback_of(ply_panel_session(self)), g_variant_get_int32(speed));
}

static void shift_speed(GSimpleAction *action, GVariant *parameter, gpointer self) {
  PlyPlayback *playback = ply_playback_of(ply_panel_session(self));
  int last = G_N_ELEMENTS(speeds) - 1;
  int index = 0;
  while (index < last && speeds[index] != ply_playback_get_speed(playback))
    index++;
  index += g_str_equal(g_action_get_name(G_ACTION(action)), "faster") ? 1 : -1;
  ply_playback_set_speed(playback, speeds[CLAMP(index, 0, last)]);
}

static void show_speed(PlyTimeBar *self, const PlyPlayback *playback) {
  g_autofree char *speed = describe_speed(ply_playback_get_speed(playback));
  if (g_strcmp0(gtk_menu_button_get_label(self->speed), speed) != 0)
    gtk_menu_button_set_label(self->speed, speed);
  ply_action_set_state(self, "speed", g_variant_new_int32(ply_playback_get_speed(playback)));
}

static void show_position(PlyTimeBar *self, PlySession *session) {
  const PlyState *state = ply_session_get_match(session)->state;
  g_autofree char *score = ply_state_scoreline(state);
  g_autofree char *tick = g_strdup_printf(_("Tick %'u of %'u"), state->tick,
                                          ply_timeline_last(ply_session_get_timeline(session)));
  g_autofree char *both = score != NULL ? g_strconcat(score, "  ·  ", tick, NULL) : NULL;
  gtk_label_set_label(self->position, both != NULL ? both : tick);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"speed", choose_speed, "i", "1"}, {"faster", shift_speed}, {"slower", shift_speed}};
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  if (changes & PLY_CHANGED_PLAYBACK)
    show_speed(PLY_TIME_BAR(panel), ply_playback_of(session));
  if (changes & (PLY_CHANGED_POSITION | PLY_CHANGED_RECORDING))
    show_position(PLY_TIME_BAR(panel), session);
}

static void ply_time_bar_class_init(PlyTimeBarClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_TIME;
  PLY_PANEL_CLASS(class)->is_spoiler_free = TRUE;
  PLY_SET_TEMPLATE(class, "time-bar.ui", PlyTimeBar, position, speed);
}

static void ply_time_bar_init(PlyTimeBar *self) {
  g_autoptr(GMenu) menu = g_menu_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  for (gsize i = 0; i < G_N_ELEMENTS(speeds); i++) {
    g_autofree char *label = describe_speed(speeds[i]);
    ply_menu_append_text(menu, label, "win.speed", g_variant_new_int32(speeds[i]));
  }
  gtk_menu_button_set_menu_model(self->speed, G_MENU_MODEL(menu));
}
