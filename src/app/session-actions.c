#include "app/session-actions.h"

#include "app/files/new-game-dialog.h"
#include "app/suite/test-dialog.h"

typedef struct {
  const char *name;
  void (*perform)(PlyContext *context);
  gboolean (*is_enabled)(PlySession *session); /* NULL for always */
} Command;

static PlyPlayback *playback_of(PlyContext *context) {
  return ply_playback_of(context->session);
}

static void first(PlyContext *context) {
  ply_playback_first(playback_of(context));
}

static void back(PlyContext *context) {
  ply_playback_back(playback_of(context));
}

static void forward(PlyContext *context) {
  ply_playback_forward(playback_of(context));
}

static void last(PlyContext *context) {
  ply_playback_last(playback_of(context));
}

static void play(PlyContext *context) {
  if (ply_playback_get_motion(playback_of(context)) >= PLY_PLAYING)
    ply_playback_pause(playback_of(context));
  else
    ply_playback_play(playback_of(context));
}

static void next_choice(PlyContext *context) {
  ply_playback_run_until(playback_of(context), "choice", TRUE,
                         _("No real choice between here and the end"));
}

static void previous_choice(PlyContext *context) {
  ply_playback_run_until(playback_of(context), "choice", FALSE,
                         _("No real choice between here and the start"));
}

static void stop(PlyContext *context) {
  PlySession *session = context->session;
  ply_playback_pause(playback_of(context));
  if (ply_session_is_thinking(session))
    ply_session_cancel_thinking(session);
}

/* One thing at a time, the most pressing first. */
static void escape(PlyContext *context) {
  PlySession *session = context->session;
  PlySelection selection = ply_session_get_selection(session);
  gboolean is_handled = FALSE;
  g_signal_emit_by_name(context, "escape", &is_handled);
  if (is_handled)
    return;
  if (ply_playback_get_motion(playback_of(context)) != PLY_PAUSED ||
      ply_playback_is_busy(playback_of(context)) || ply_session_is_thinking(session))
    stop(context);
  else if (selection.node != PLY_NO_NODE || selection.has_cell || selection.rival != PLY_NO_MOVE)
    ply_session_select(session, PLY_NO_SELECTION);
  else if (ply_session_get_step(session) != PLY_STEP_END)
    ply_session_set_step(session, PLY_STEP_END);
  else
    ply_return_to_board(context);
}

static void retry(PlyContext *context) {
  ply_session_ask_again(context->session, TRUE);
}

static void drop_trial(PlyContext *context) {
  ply_session_drop_trial(context->session);
}

static void undo(PlyContext *context) {
  ply_session_undo(context->session);
}

static void redo(PlyContext *context) {
  ply_session_redo(context->session);
}

static void save_as_test(PlyContext *context) {
  ply_test_dialog_present(context, 0, NULL, NULL);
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

static void enable(PlyContext *context) {
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    if (commands[i].is_enabled != NULL)
      ply_action_enable(context, commands[i].name, commands[i].is_enabled(context->session));
}

void ply_session_actions_add(PlyContext *context) {
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autoptr(GSimpleAction) action = g_simple_action_new(commands[i].name, NULL);
    g_signal_connect_swapped(action, "activate", G_CALLBACK(commands[i].perform), context);
    g_action_map_add_action(G_ACTION_MAP(context->window), G_ACTION(action));
  }
  g_signal_connect_swapped(context->session, "changed", G_CALLBACK(enable), context);
  enable(context);
}
