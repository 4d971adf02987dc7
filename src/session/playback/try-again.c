#include "session/playback/try-again.h"

#include "bots/bot.h"
#include "session/playback/people.h"
#include "session/playback/playback.h"

static void go_to(PlySession *session, const PlyBlunder *blunder) {
  ply_playback_pause(ply_playback_of(session));
  ply_session_set_seat(session, blunder->seat);
  ply_session_seek(session, ply_blunder_tick(blunder));
}

static const char *word_answer(const PlyBlunder *blunder, PlyMove move) {
  if (move == blunder->played)
    return _("Asked again, it makes the same blunder: %s");
  return ply_moves_have(blunder->better, move) ? _("Asked again, it finds a better move: %s")
                                               : _("Asked again, it plays another move: %s");
}

static void tell_answer(PlySession *session, PlyChanges changes, gpointer blunder) {
  const PlyExplanation *answer = ply_session_get_explanation(session);
  gboolean has_left = (changes & (PLY_CHANGED_POSITION | PLY_CHANGED_PLAYERS)) != 0;
  if (!has_left && !ply_session_is_settled(session))
    return;
  if (!has_left && answer != NULL)
    ply_session_notice(session, word_answer(blunder, answer->decision.turn.move),
                       ply_move_phrase(answer->decision.turn.move));
  g_signal_handlers_disconnect_by_func(session, tell_answer, blunder);
}

static void release(gpointer blunder, GClosure *closure) {
  ply_blunder_unref(blunder);
}

static void ask_again(PlySession *session, PlyBlunder *blunder) {
  const PlyPlayer *player = ply_session_get_watched_player(session);
  ply_bot_restart(player);
  ply_session_ask_again(session, TRUE);
  if (ply_player_is_bot(player))
    ply_session_emit(session, PLY_CHANGED_PROGRAM);
  g_signal_connect_data(session, "changed", G_CALLBACK(tell_answer), ply_blunder_ref(blunder),
                        release, 0);
}

gboolean ply_try_again(PlySession *session, PlyBlunder *blunder, GError **error) {
  g_autofree char *name = g_strdup_printf(_("Again from tick %u"), ply_blunder_tick(blunder));
  go_to(session, blunder);
  const PlyPlayer *player = ply_session_get_watched_player(session);
  if (player->agent->is_human)
    return ply_try_in_person(session, blunder, error);
  if (ply_player_is_bot(player) && ply_bot_get_spec(player) == NULL)
    return ply_fail(error, _("A file names no program. Choose your bot for player %d first."),
                    blunder->seat + 1);
  if (!ply_session_fork(session, name, error))
    return FALSE;
  ask_again(session, blunder);
  return TRUE;
}

gboolean ply_try_in_person(PlySession *session, PlyBlunder *blunder, GError **error) {
  go_to(session, blunder);
  if (!ply_session_take_seat(session, blunder->seat, error))
    return FALSE;
  ply_playback_wait_for_key(ply_playback_of(session));
  return TRUE;
}
