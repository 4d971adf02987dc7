/* The one play button. It plays the game or, inside a decision, animates its steps. */
#include "app/kit/panel.h"
#include "session/playback/stepping.h"

G_DECLARE_FINAL_TYPE(PlyPlayButton, ply_play_button, PLY, PLAY_BUTTON, PlyPanel)

struct _PlyPlayButton {
  PlyPanel parent;
  GtkButton *button;
  guint animation; /* a tick callback */
  guint step;      /* where the animation has got to; any other is the user's doing */
  gint64 last_frame;
  double owed; /* steps */
};

G_DEFINE_FINAL_TYPE(PlyPlayButton, ply_play_button, PLY_TYPE_PANEL)

static gboolean is_inside(PlySession *session) {
  return ply_session_get_step(session) != PLY_STEP_END;
}

/* A game that waits for a person's first key counts, as it does for Space. */
static gboolean is_under_way(PlySession *session) {
  return ply_playback_get_motion(ply_playback_of(session)) != PLY_PAUSED;
}

static void show_verb(PlyPlayButton *self) {
  PlySession *session = ply_panel_session(self);
  gboolean pauses = self->animation != 0 || is_under_way(session);
  const char *verb = pauses ? _("Pause") : is_inside(session) ? _("Animate") : _("Play");
  if (g_strcmp0(gtk_widget_get_tooltip_text(GTK_WIDGET(self->button)), verb) == 0)
    return;
  gtk_button_set_icon_name(self->button, pauses ? "media-playback-pause-symbolic"
                                                : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->button), verb);
  ply_widget_set_name(self->button, verb);
}

/* Past the last step the session leaves the decision, which stops the animation. */
static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  PlyPlayButton *self = PLY_PLAY_BUTTON(widget);
  PlySession *session = ply_panel_session(self);
  gint64 now = gdk_frame_clock_get_frame_time(clock);
  if (self->last_frame != 0 && ply_session_is_settled(session))
    self->owed +=
        ply_session_steps_a_second(session) * MIN((double)(now - self->last_frame) / 1e6, 0.25);
  self->last_frame = now;
  guint due = (guint)self->owed;
  self->owed -= due;
  self->step += due;
  ply_session_set_step(session, self->step);
  return G_SOURCE_CONTINUE;
}

static void start_animation(PlyPlayButton *self, PlySession *session) {
  if (ply_session_get_step(session) + 1 == ply_session_count_steps(session))
    ply_session_set_step(session, 0);
  self->step = ply_session_get_step(session);
  self->last_frame = 0;
  self->owed = 0;
  self->animation = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_frame, NULL, NULL);
}

static void stop_animation(PlyPlayButton *self) {
  if (self->animation != 0)
    gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->animation);
  self->animation = 0;
}

static void play_or_animate(GSimpleAction *action, GVariant *parameter, gpointer data) {
  PlyPlayButton *self = data;
  PlySession *session = ply_panel_session(self);
  if (self->animation != 0)
    stop_animation(self);
  else if (is_under_way(session))
    ply_playback_pause(ply_playback_of(session));
  else if (is_inside(session))
    start_animation(self, session);
  else
    ply_playback_play(ply_playback_of(session));
  show_verb(self);
}

static void attached(PlyPanel *panel, PlySession *session) {
  ply_actions_add(panel, &(GActionEntry){"play-or-animate", play_or_animate}, 1);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyPlayButton *self = PLY_PLAY_BUTTON(panel);
  if (changes & PLY_CHANGED_POSITION || ply_session_get_step(session) != self->step ||
      is_under_way(session))
    stop_animation(self);
  show_verb(self);
}

static void ply_play_button_class_init(PlyPlayButtonClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
}

static void ply_play_button_init(PlyPlayButton *self) {
  self->button = g_object_new(GTK_TYPE_BUTTON, "action-name", "win.play-or-animate", NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->button), "circular");
  gtk_widget_add_css_class(GTK_WIDGET(self->button), "suggested-action");
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->button));
}
