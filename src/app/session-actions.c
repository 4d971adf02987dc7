#include "app/session-actions.h"

#include "app/files/address-dialog.h"
#include "app/files/new-game-dialog.h"
#include "app/suite/test-dialog.h"

static void first(PlySession *session) {
  ply_playback_first(ply_playback_of(session));
}

static void back(PlySession *session) {
  ply_playback_back(ply_playback_of(session));
}

static void next_choice(PlySession *session) {
  ply_playback_run_until(ply_playback_of(session), "choice", TRUE,
                         _("No real choice between here and the end"));
}

static void previous_choice(PlySession *session) {
  ply_playback_run_until(ply_playback_of(session), "choice", FALSE,
                         _("No real choice between here and the start"));
}

static void stop(PlySession *session) {
  ply_playback_pause(ply_playback_of(session));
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
  if (ply_playback_get_motion(ply_playback_of(session)) != PLY_PAUSED ||
      ply_playback_is_busy(ply_playback_of(session)) || ply_session_is_thinking(session))
    stop(session);
  else if (selection.node != PLY_NO_NODE || selection.has_cell || selection.rival != PLY_NO_MOVE)
    ply_session_select(session, PLY_NO_SELECTION);
  else if (ply_session_get_step(session) != PLY_STEP_END)
    ply_session_set_step(session, PLY_STEP_END);
  else
    ply_return_to_board(context);
}

static void retry(PlySession *session) {
  ply_session_ask_again(session, TRUE);
}

static void save_as_test(PlyContext *context) {
  ply_test_dialog_present(context, 0, NULL, NULL);
}

static gboolean has_past(PlySession *session) {
  return ply_session_get_tick(session) > ply_timeline_first(ply_session_get_timeline(session)) ||
         ply_playback_is_busy(ply_playback_of(session));
}

static gboolean has_decision(PlySession *session) {
  return ply_state_is_playing(ply_session_get_match(session)->state, ply_session_get_seat(session));
}

static gboolean can_save_as_test(PlyContext *context) {
  return has_decision(context->session);
}

void ply_session_actions_add(PlyContext *context) {
  static const PlyAction of_playback[] = {
      {"forward", G_CALLBACK(ply_playback_forward), G_CALLBACK(ply_playback_can_go_forward)},
      {"last", G_CALLBACK(ply_playback_last), G_CALLBACK(ply_playback_can_go_forward)},
  };
  static const PlyAction of_session[] = {
      {"first", G_CALLBACK(first), G_CALLBACK(has_past)},
      {"back", G_CALLBACK(back), G_CALLBACK(has_past)},
      {"next-choice", G_CALLBACK(next_choice), G_CALLBACK(has_decision)},
      {"previous-choice", G_CALLBACK(previous_choice), G_CALLBACK(has_past)},
      {"stop", G_CALLBACK(stop)},
      {"retry", G_CALLBACK(retry)},
      {"drop-trial", G_CALLBACK(ply_session_drop_trial)},
      {"undo", G_CALLBACK(ply_session_undo), G_CALLBACK(ply_session_can_undo)},
      {"redo", G_CALLBACK(ply_session_redo), G_CALLBACK(ply_session_can_redo)},
  };
  static const PlyAction of_context[] = {
      {"escape", G_CALLBACK(escape)},
      {"new", G_CALLBACK(ply_new_game_dialog_present)},
      {"open-address", G_CALLBACK(ply_address_dialog_present)},
      {"save-as-test", G_CALLBACK(save_as_test), G_CALLBACK(can_save_as_test)},
  };
  PlySession *session = context->session;
  ply_actions_add_simple(context, of_playback, G_N_ELEMENTS(of_playback), ply_playback_of(session));
  ply_actions_add_simple(context, of_session, G_N_ELEMENTS(of_session), session);
  ply_actions_add_simple(context, of_context, G_N_ELEMENTS(of_context), context);
}
