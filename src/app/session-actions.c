#include "app/session-actions.h"

#include "app/files/new-game-dialog.h"
#include "app/suite/test-dialog.h"

typedef struct {
  const char *name;
  void (*perform)(PlyWindow *window);
  gboolean (*is_enabled)(PlySession *session); /* NULL for always */
} Command;

static PlyPlayback *playback_of(PlyWindow *window) {
  return ply_playback_of(ply_window_get_session(window));
}

static void first(PlyWindow *window) {
  ply_playback_first(playback_of(window));
}

static void back(PlyWindow *window) {
  ply_playback_back(playback_of(window));
}

static void forward(PlyWindow *window) {
  ply_playback_forward(playback_of(window));
}

static void last(PlyWindow *window) {
  ply_playback_last(playback_of(window));
}

static void play(PlyWindow *window) {
  if (ply_playback_get_motion(playback_of(window)) >= PLY_PLAYING)
    ply_playback_pause(playback_of(window));
  else
    ply_playback_play(playback_of(window));
}

static void next_choice(PlyWindow *window) {
  ply_playback_run_until(playback_of(window), "choice", TRUE,
                         _("No real choice between here and the end"));
}

static void previous_choice(PlyWindow *window) {
  ply_playback_run_until(playback_of(window), "choice", FALSE,
                         _("No real choice between here and the start"));
}

static void stop(PlyWindow *window) {
  PlySession *session = ply_window_get_session(window);
  ply_playback_pause(playback_of(window));
  if (ply_session_is_thinking(session))
    ply_session_cancel_thinking(session);
}

/* One thing at a time, the most pressing first. */
static void escape(PlyWindow *window) {
  PlySession *session = ply_window_get_session(window);
  PlySelection selection = ply_session_get_selection(session);
  if (g_action_group_get_action_enabled(G_ACTION_GROUP(window), "stop-blame"))
    g_action_group_activate_action(G_ACTION_GROUP(window), "stop-blame", NULL);
  else if (ply_playback_get_motion(playback_of(window)) != PLY_PAUSED ||
           ply_playback_is_busy(playback_of(window)) || ply_session_is_thinking(session))
    stop(window);
  else if (selection.node != PLY_NO_NODE || selection.has_cell || selection.rival != PLY_NO_MOVE)
    ply_session_select(session, PLY_NO_SELECTION);
  else if (ply_session_get_step(session) != PLY_STEP_END)
    ply_session_set_step(session, PLY_STEP_END);
  else
    ply_window_return_to_board(window);
}

static void retry(PlyWindow *window) {
  ply_session_ask_again(ply_window_get_session(window), TRUE);
}

static void drop_trial(PlyWindow *window) {
  ply_session_drop_trial(ply_window_get_session(window));
}

static void undo(PlyWindow *window) {
  ply_session_undo(ply_window_get_session(window));
}

static void redo(PlyWindow *window) {
  ply_session_redo(ply_window_get_session(window));
}

static void save_as_test(PlyWindow *window) {
  ply_test_dialog_present(window, 0, NULL, NULL);
}

static gboolean has_past(PlySession *session) {
  return ply_session_get_tick(session) > ply_timeline_first(ply_session_get_timeline(session)) ||
         ply_playback_is_busy(ply_playback_of(session));
}

static gboolean has_future(PlySession *session) {
  return ply_playback_can_go_forward(ply_playback_of(session));
}

static gboolean has_decision(PlySession *session) {
  return ply_state_is_playing(ply_session_get_match(session)->state, ply_session_get_seat(session));
}

static const Command commands[] = {
    {"first", first, has_past},
    {"back", back, has_past},
    {"play", play},
    {"forward", forward, has_future},
    {"last", last, has_future},
    {"next-choice", next_choice, has_decision},
    {"previous-choice", previous_choice, has_past},
    {"stop", stop},
    {"escape", escape},
    {"retry", retry},
    {"drop-trial", drop_trial},
    {"undo", undo, ply_session_can_undo},
    {"redo", redo, ply_session_can_redo},
    {"new", ply_new_game_dialog_present},
    {"save-as-test", save_as_test, has_decision},
};

static void enable(PlyWindow *window) {
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    if (commands[i].is_enabled != NULL)
      ply_action_enable(window, commands[i].name,
                        commands[i].is_enabled(ply_window_get_session(window)));
}

void ply_session_actions_add(PlyWindow *window) {
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autoptr(GSimpleAction) action = g_simple_action_new(commands[i].name, NULL);
    g_signal_connect_swapped(action, "activate", G_CALLBACK(commands[i].perform), window);
    g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(action));
  }
  g_signal_connect_swapped(ply_window_get_session(window), "changed", G_CALLBACK(enable), window);
  enable(window);
}
