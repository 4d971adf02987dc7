/* The coach's setting, and what it says when it stops a person. It takes the play bar's place. */
#include "app/kit/panel.h"
#include "app/kit/settings.h"
#include "app/play/key-sets.h"

G_DECLARE_FINAL_TYPE(PlyCoachBar, ply_coach_bar, PLY, COACH_BAR, PlyPanel)

struct _PlyCoachBar {
  PlyPanel parent;
  GtkLabel *headline, *reason;
};

G_DEFINE_FINAL_TYPE(PlyCoachBar, ply_coach_bar, PLY_TYPE_PANEL)

static void choose(GSimpleAction *action, GVariant *is_on, gpointer self) {
  g_simple_action_set_state(action, is_on);
  ply_settings_store_flag("coach", g_variant_get_boolean(is_on));
  ply_playback_set_coached(ply_playback_of(ply_panel_session(self)), g_variant_get_boolean(is_on));
}

static gboolean has_advice(PlyPlayback *playback) {
  return ply_playback_get_advice(playback) != NULL;
}

/* The person may not have seen the stop yet, so the keys of the game do nothing. */
static gboolean on_key_pressed(PlyCoachBar *self, guint key, guint code,
                               GdkModifierType modifiers) {
  PlyContext *context = ply_panel_context(self);
  PlyPlayback *playback = ply_playback_of(context->session);
  int seat = PLY_NO_SEAT;
  if (!has_advice(playback) || !ply_keys_may_steer(context, modifiers))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_BackSpace)
    ply_playback_wait_for_key(playback);
  else if (key == GDK_KEY_Return && !ply_context_focus_is_in(context, GTK_TYPE_BUTTON))
    ply_playback_ignore_advice(playback);
  else
    return key == GDK_KEY_space || ply_key_sets_read(ply_session_get_match(context->session), key,
                                                     code, &seat) != PLY_NO_MOVE;
  return GDK_EVENT_STOP;
}

static void show_advice(PlyCoachBar *self, const PlyBlunder *blunder) {
  g_autofree char *drop = ply_blunder_format_drop(blunder);
  g_autofree char *who = g_strdup_printf(_("Player %d blunders"), blunder->seat + 1);
  g_autofree char *headline = g_strjoin(" · ", who, drop, ply_blunder_certainty(blunder), NULL);
  gtk_label_set_label(self->headline, headline);
  gtk_label_set_label(self->reason, blunder->diagnosis.reason);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  const PlyBlunder *blunder = ply_playback_get_advice(ply_playback_of(session));
  if (!(changes & PLY_CHANGED_PLAYBACK))
    return;
  gtk_widget_set_visible(GTK_WIDGET(panel), blunder != NULL);
  if (blunder != NULL)
    show_advice(PLY_COACH_BAR(panel), blunder);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const PlyAction answers[] = {
      {"take-back", G_CALLBACK(ply_playback_wait_for_key), G_CALLBACK(has_advice)},
      {"ignore-advice", G_CALLBACK(ply_playback_ignore_advice), G_CALLBACK(has_advice)},
  };
  gboolean is_on = ply_settings_get_flag("coach", FALSE);
  ply_actions_add(panel, &(GActionEntry){"coach", NULL, NULL, is_on ? "true" : "false", choose}, 1);
  ply_actions_add_simple(panel, answers, G_N_ELEMENTS(answers), ply_playback_of(session));
  ply_follow(panel, ply_panel_context(panel)->keys, "key-pressed", G_CALLBACK(on_key_pressed));
  ply_playback_set_coached(ply_playback_of(session), is_on);
}

static void ply_coach_bar_class_init(PlyCoachBarClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "coach-bar.ui", PlyCoachBar, headline, reason);
}

static void ply_coach_bar_init(PlyCoachBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
