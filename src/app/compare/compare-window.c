#include "app/compare/compare-window.h"

#include "app/compare/counts.h"
#include "app/compare/side-view.h"
#include "app/compare/time-controls.h"
#include "app/kit/companion.h"
#include "app/kit/pair.h"
#include "app/players/player-picker.h"

#define PLY_TYPE_COMPARE_WINDOW (ply_compare_window_get_type())
G_DECLARE_FINAL_TYPE(PlyCompareWindow, ply_compare_window, PLY, COMPARE_WINDOW, AdwWindow)

struct _PlyCompareWindow {
  AdwWindow parent;
  PlyMatch *start;
  int seat;
  gboolean is_presenting;
  PlyLockstep *lockstep;
  PlyPlayerPicker *pickers[2];
  PlySideView *sides[2];

  AdwWindowTitle *title;
  GtkToggleButton *settings, *trees;
  GtkBox *picker_box;
  PlyPair *side_box;
  PlyCounts *counts;
  GtkLabel *verdict;
  GtkWidget *verdict_bar, *jump;
  PlyTimeControls *controls;
};

G_DEFINE_FINAL_TYPE(PlyCompareWindow, ply_compare_window, ADW_TYPE_WINDOW)

static gboolean has_tree(PlySession *session) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  return explanation != NULL && ply_trace_get_tree(explanation->trace) != NULL;
}

static void on_lockstep_changed(PlyCompareWindow *self) {
  const PlyMatchPair *pair = self->lockstep->pair;
  g_autofree char *verdict = ply_lockstep_tell(self->lockstep);
  g_autofree char *valid = g_utf8_make_valid(verdict, -1);
  gboolean is_there = pair->has_diverged && pair->divergence == self->lockstep->tick;
  gtk_label_set_label(self->verdict, valid);
  ply_widget_set_style(self->verdict_bar, "reached", is_there);
  gtk_widget_set_sensitive(self->jump, pair->has_diverged);
  if (has_tree(self->lockstep->sessions[0]) || has_tree(self->lockstep->sessions[1]))
    gtk_widget_set_sensitive(GTK_WIDGET(self->trees), TRUE);
  ply_counts_show(self->counts, self->lockstep->sessions, pair);
}

static void on_view_changed(PlyCompareWindow *self) {
  for (int i = 0; i < 2; i++) {
    ply_side_view_arrange(self->sides[i], gtk_toggle_button_get_active(self->trees),
                          gtk_toggle_button_get_active(self->settings));
    ply_pair_set_wish(self->side_box, i, ply_side_view_wish(self->sides[i]));
  }
}

static void add_sides(PlyCompareWindow *self) {
  for (int i = 0; i < 2; i++) {
    self->sides[i] = g_object_new(PLY_TYPE_SIDE_VIEW, NULL);
    ply_panel_attach(PLY_PANEL(self->sides[i]), self->lockstep->sessions[i]);
    gtk_widget_set_parent(GTK_WIDGET(self->sides[i]), GTK_WIDGET(self->side_box));
  }
  ply_follow(self, self->lockstep, "changed", G_CALLBACK(on_lockstep_changed));
  ply_time_controls_attach(self->controls, self->lockstep);
}

static void name_sides(PlyCompareWindow *self) {
  for (int i = 0; i < 2; i++) {
    g_autofree char *name = ply_player_name_beside(ply_player_picker_get(self->pickers[i]),
                                                   ply_player_picker_get(self->pickers[1 - i]));
    ply_side_view_set_name(self->sides[i], name);
  }
}

static void restart(PlyCompareWindow *self) {
  PlyPlayer *players[] = {ply_player_picker_get(self->pickers[0]),
                          ply_player_picker_get(self->pickers[1])};
  PlyMatchPair *pair = ply_match_pair_new(self->start, self->seat, players);
  if (self->lockstep == NULL) {
    self->lockstep = ply_lockstep_new(ply_context_of_companion(self)->session, pair);
    add_sides(self);
  } else {
    ply_lockstep_restart(self->lockstep, pair);
  }
  name_sides(self);
  gtk_widget_set_sensitive(GTK_WIDGET(self->trees), gtk_toggle_button_get_active(self->trees));
  on_view_changed(self);
  on_lockstep_changed(self);
}

static void set_presenting(PlyCompareWindow *self, gboolean presents) {
  self->is_presenting = presents;
  ply_widget_set_style(self, "presenting", presents);
  (presents ? gtk_window_fullscreen : gtk_window_unfullscreen)(GTK_WINDOW(self));
  if (presents)
    gtk_toggle_button_set_active(self->settings, FALSE);
  for (int i = 0; i < 2; i++)
    ply_session_emit(self->lockstep->sessions[i], PLY_CHANGED_STEP);
}

static void toggle_presenting(GtkWidget *widget, const char *action, GVariant *parameter) {
  set_presenting(PLY_COMPARE_WINDOW(widget), !PLY_COMPARE_WINDOW(widget)->is_presenting);
}

/* At the end of a game nobody decides, so it is played again from its start. */
static void take_position(PlyCompareWindow *self, PlySession *session) {
  const PlyTimeline *timeline = ply_session_get_timeline(session);
  const PlyMatch *now = ply_session_get_match(session);
  g_clear_pointer(&self->start, ply_match_free);
  self->seat = ply_session_get_seat(session);
  self->start = ply_state_is_playing(now->state, self->seat)
                    ? ply_match_copy(now)
                    : ply_timeline_seek(timeline, ply_timeline_first(timeline));
  for (int seat = 0; seat < now->state->n_players; seat++) {
    g_autoptr(PlyPlayer) player = ply_player_unattended(now->players[seat], now->state->game, seat);
    ply_match_set_player(self->start, seat, player);
  }
  g_autofree char *title = ply_session_dup_title(session);
  /* TRANSLATORS: as in "Two rooms · player 2, from tick 14". */
  g_autofree char *subtitle = g_strdup_printf(_("%s · player %d, from tick %u"), title,
                                              self->seat + 1, self->start->state->tick);
  adw_window_title_set_subtitle(self->title, subtitle);
}

static void present(PlyContext *context, PlyPlayer *const players[2], gboolean shows_settings) {
  PlyCompareWindow *self = ply_companion_of(context, PLY_TYPE_COMPARE_WINDOW);
  PlySession *session = context->session;
  ply_playback_pause(ply_playback_of(session));
  take_position(self, session);
  for (int i = 0; i < 2; i++)
    ply_player_picker_set(self->pickers[i], ply_session_get_game(session), players[i]);
  restart(self);
  gtk_toggle_button_set_active(self->settings, shows_settings);
  set_presenting(self, context->is_presenting);
  gtk_widget_grab_focus(GTK_WIDGET(self->controls));
  gtk_window_present(GTK_WINDOW(self));
}

static void open_beside(GSimpleAction *action, GVariant *parameter, gpointer context) {
  PlySession *session = PLY_CONTEXT(context)->session;
  const PlyGame *game = ply_session_get_game(session);
  g_autoptr(PlyPlayer) left = ply_player_unattended(ply_session_get_watched_player(session), game,
                                                    ply_session_get_seat(session));
  g_autoptr(PlyPlayer) right = ply_player_another(game, &left, 1);
  present(context, (PlyPlayer *[]){left, right}, TRUE);
}

/* Its target is two players as scenarios write them, with ";" between. */
static void open_with(GSimpleAction *action, GVariant *target, gpointer context) {
  PlySession *session = PLY_CONTEXT(context)->session;
  const PlyGame *game = ply_session_get_game(session);
  g_auto(GStrv) texts = g_strsplit(g_variant_get_string(target, NULL), ";", 2);
  g_autoptr(GError) error = NULL;
  if (g_strv_length(texts) != 2)
    return;
  g_autoptr(PlyPlayer) left = ply_player_parse(game, texts[0], &error);
  g_autoptr(PlyPlayer) right = left != NULL ? ply_player_parse(game, texts[1], &error) : NULL;
  if (right != NULL)
    present(context, (PlyPlayer *[]){left, right}, FALSE);
  else
    ply_session_notice(session, "%s", error->message);
}

void ply_compare_add_actions(PlyContext *context) {
  static const GActionEntry actions[] = {{"side-by-side", open_beside},
                                         {"side-by-side-with", open_with, "s"}};
  ply_actions_add(context, actions, G_N_ELEMENTS(actions));
}

/* Captured, or a button with the focus would take Space and the arrows. */
static gboolean on_key(PlyCompareWindow *self, guint key, guint code, GdkModifierType modifiers) {
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  gboolean is_clicker = key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up;
  gboolean is_in_settings =
      focus != NULL && gtk_widget_is_ancestor(focus, GTK_WIDGET(self->picker_box));
  if (is_in_settings && (!is_clicker || gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER)))
    return GDK_EVENT_PROPAGATE;
  return ply_time_controls_take_key(self->controls, key, modifiers);
}

static gboolean ply_compare_window_close_request(GtkWindow *window) {
  ply_time_controls_pause(PLY_COMPARE_WINDOW(window)->controls);
  ply_lockstep_stop(PLY_COMPARE_WINDOW(window)->lockstep);
  return GTK_WINDOW_CLASS(ply_compare_window_parent_class)->close_request(window);
}

static void ply_compare_window_dispose(GObject *object) {
  PlyCompareWindow *self = PLY_COMPARE_WINDOW(object);
  if (self->lockstep != NULL)
    g_signal_handlers_disconnect_by_data(self->lockstep, self);
  G_OBJECT_CLASS(ply_compare_window_parent_class)->dispose(object);
  g_clear_object(&self->lockstep);
  g_clear_pointer(&self->start, ply_match_free);
}

static void ply_compare_window_class_init(PlyCompareWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ply_compare_window_dispose;
  GTK_WINDOW_CLASS(class)->close_request = ply_compare_window_close_request;
  PLY_SET_TEMPLATE(class, "compare-window.ui", PlyCompareWindow, title, settings, trees, picker_box,
                   side_box, counts, verdict, verdict_bar, jump, controls);
  PLY_BIND_CALLBACKS(class, on_view_changed, ply_time_controls_go_to_divergence);
  gtk_widget_class_install_action(widget_class, "compare.present", NULL, toggle_presenting);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F11, 0, "compare.present", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                      NULL);
}

static void ply_compare_window_init(PlyCompareWindow *self) {
  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  for (int i = 0; i < 2; i++) {
    self->pickers[i] = ply_player_picker_new(i == 0 ? _("Left Player") : _("Right Player"), NULL);
    g_signal_connect_swapped(self->pickers[i], "declared", G_CALLBACK(name_sides), self);
    g_signal_connect_swapped(self->pickers[i], "changed", G_CALLBACK(restart), self);
    gtk_box_append(self->picker_box, GTK_WIDGET(self->pickers[i]));
  }
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
