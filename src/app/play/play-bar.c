/* Lets people play. While one holds a seat, this bar says what to press, and the keys steer. */
#include "app/kit/panel.h"
#include "app/play/key-sets.h"
#include "session/playback/people.h"

/* A key that comes just too late must not step back through the game that it was meant for. */
#define GRACE_MICROSECONDS 700000

G_DECLARE_FINAL_TYPE(PlyPlayBar, ply_play_bar, PLY, PLAY_BAR, PlyPanel)

struct _PlyPlayBar {
  PlyPanel parent;
  PlyMotion motion;     /* as last seen */
  guint people;         /* their seats, as bits */
  gboolean is_steering; /* the game runs, and a person said go */
  gint64 grace_end;
  const PlyGame *paced; /* whose speed has been made playable */

  GtkLabel *headline, *keys;
  GtkButton *button;
  GtkWidget *coach;
};

G_DEFINE_FINAL_TYPE(PlyPlayBar, ply_play_bar, PLY_TYPE_PANEL)

static PlyPlayback *playback_of(PlyPlayBar *self) {
  return ply_playback_of(ply_panel_session(self));
}

static gboolean is_live(const PlyPlayBar *self) {
  return self->is_steering || self->motion == PLY_WAITING_FOR_KEY;
}

/* Taking a seat. */

/* Once for each game, so that someone who wants it faster keeps it so. */
static void slow_down(PlyPlayBar *self) {
  const PlyState *state = ply_session_get_match(ply_panel_session(self))->state;
  int playable = ply_playable_speed(state);
  int speed = ply_playback_get_speed(playback_of(self));
  gboolean is_new = self->paced != state->game;
  self->paced = state->game;
  if (speed == PLY_FULL_SPEED || (is_new && speed > playable))
    ply_playback_set_speed(playback_of(self), playable);
}

static void get_ready(PlyPlayBar *self) {
  slow_down(self);
  ply_return_to_board(self);
}

static void play_yourself(PlyPlayBar *self) {
  g_autoptr(GError) error = NULL;
  ply_playback_pause(playback_of(self));
  if (ply_session_join_game(ply_panel_session(self), &error))
    ply_playback_wait_for_key(playback_of(self));
  else
    ply_session_notice(ply_panel_session(self), "%s", error->message);
}

/* Keys. */

static gboolean on_key_pressed(PlyPlayBar *self, guint key, guint code, GdkModifierType modifiers) {
  const PlyMatch *match = ply_session_get_match(ply_panel_session(self));
  int seat = PLY_NO_SEAT;
  PlyMove move = ply_key_sets_read(match, key, code, &seat);
  if (!ply_keys_may_steer(ply_panel_context(self), modifiers))
    return GDK_EVENT_PROPAGATE;
  if (!is_live(self))
    return move != PLY_NO_MOVE && g_get_monotonic_time() < self->grace_end;
  if (key == GDK_KEY_space || key == GDK_KEY_Escape)
    ply_playback_pause(playback_of(self));
  else if (move == PLY_NO_MOVE)
    return GDK_EVENT_PROPAGATE;
  else if (ply_moves_have(match->state->game->moves, move))
    ply_playback_press(playback_of(self), seat, move);
  return GDK_EVENT_STOP;
}

static void on_key_released(PlyPlayBar *self, guint key, guint code) {
  int seat = PLY_NO_SEAT;
  PlyMove move =
      ply_key_sets_read(ply_session_get_match(ply_panel_session(self)), key, code, &seat);
  if (move != PLY_NO_MOVE)
    ply_playback_release(playback_of(self), seat, move);
}

/* Another window would get the releases. Waiting lets go of every key. */
static void on_focus_changed(PlyPlayBar *self, GParamSpec *spec, GtkWindow *window) {
  if (self->is_steering && !gtk_window_is_active(window))
    ply_playback_wait_for_key(playback_of(self));
}

/* Following the session. */

/* `verb` is NULL where the time bar's play button does all that is needed. */
static void say(PlyPlayBar *self, const char *headline, const char *verb) {
  if (!g_str_equal(gtk_label_get_label(self->headline), headline))
    gtk_label_set_label(self->headline, headline);
  gtk_widget_set_visible(GTK_WIDGET(self->button), verb != NULL);
  if (verb != NULL && g_strcmp0(gtk_button_get_label(self->button), verb) != 0)
    gtk_button_set_label(self->button, verb);
}

static void show_phase(PlyPlayBar *self, PlySession *session) {
  const PlyMatch *match = ply_session_get_match(session);
  if (self->motion == PLY_WAITING_FOR_KEY) {
    say(self, _("Ready: your first key starts the game"), NULL);
  } else if (self->is_steering) {
    say(self, _("Playing: Space pauses"), NULL);
  } else if (ply_session_is_persons_turn(session)) {
    say(self, _("Paused: Space resumes"), NULL);
  } else if (ply_has_person_playing(match)) {
    say(self, _("This is the recording of your game"), _("Play from Here"));
  } else {
    g_autofree char *fate = ply_state_fate(match->state, g_bit_nth_lsf(self->people, -1));
    say(self, fate, _("Play Again"));
  }
}

/* TRUE if the user has just seated a person. */
static gboolean follow_people(PlyPlayBar *self, const PlyMatch *match, PlyChanges changes) {
  guint former = self->people;
  self->people = ply_seats_of_people(match);
  gtk_widget_set_visible(self->coach, match->state->game->judge != NULL);
  if (self->people != 0) {
    g_autofree char *keys = ply_key_sets_describe(match, gtk_widget_get_display(GTK_WIDGET(self)));
    gtk_label_set_label(self->keys, keys);
  } else {
    self->paced = NULL;
  }
  return (self->people & ~former) != 0 && !(changes & PLY_CHANGED_POSITION);
}

static void follow_motion(PlyPlayBar *self, PlySession *session) {
  PlyMotion motion = ply_playback_get_motion(playback_of(self));
  gboolean has_person = ply_has_person_playing(ply_session_get_match(session));
  if (self->is_steering && !has_person)
    self->grace_end = g_get_monotonic_time() + GRACE_MICROSECONDS;
  self->is_steering = is_live(self) && motion == PLY_PLAYING && has_person;
  gboolean begins_to_wait = motion == PLY_WAITING_FOR_KEY && self->motion != motion;
  self->motion = motion;
  if (begins_to_wait)
    get_ready(self);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyPlayBar *self = PLY_PLAY_BAR(panel);
  if (!(changes & (PLY_CHANGED_PLAYERS | PLY_CHANGED_PLAYBACK | PLY_CHANGED_POSITION)))
    return;
  gboolean has_newcomer =
      changes & PLY_CHANGED_PLAYERS && follow_people(self, ply_session_get_match(session), changes);
  follow_motion(self, session);
  gtk_widget_set_visible(GTK_WIDGET(self),
                         self->people != 0 && ply_playback_get_advice(playback_of(self)) == NULL);
  if (self->people != 0)
    show_phase(self, session);
  /* A game never runs on with a person who is not ready, nor waits for one who has left. */
  if (ply_session_is_persons_turn(session) &&
      (has_newcomer || (self->motion == PLY_PLAYING && !self->is_steering)))
    ply_playback_wait_for_key(playback_of(self));
  else if (self->motion == PLY_WAITING_FOR_KEY && !ply_session_is_persons_turn(session))
    ply_playback_pause(playback_of(self));
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const PlyAction actions[] = {{"play-yourself", G_CALLBACK(play_yourself)}};
  PlyContext *context = ply_panel_context(panel);
  ply_actions_add_simple(panel, actions, G_N_ELEMENTS(actions), panel);
  ply_follow(panel, context->window, "notify::is-active", G_CALLBACK(on_focus_changed));
  ply_follow(panel, context->keys, "key-released", G_CALLBACK(on_key_released));
  /* Escape ends a presentation first. */
  g_signal_connect_object(context->keys, "key-pressed", G_CALLBACK(on_key_pressed), panel,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void ply_play_bar_class_init(PlyPlayBarClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "play-bar.ui", PlyPlayBar, headline, keys, button, coach);
}

static void ply_play_bar_init(PlyPlayBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
