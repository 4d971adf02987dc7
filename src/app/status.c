#include "app/status.h"

static void put_number(GVariantDict *status, const char *key, gint64 number) {
  g_variant_dict_insert(status, key, "x", number);
}

static void put_text(GVariantDict *status, const char *key, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text != NULL ? text : "", -1);
  g_variant_dict_insert(status, key, "s", valid);
}

static void describe_document(PlySession *session, GVariantDict *status) {
  const PlyScenario *scenario = ply_session_get_scenario(session);
  GFile *file = ply_session_get_file(session);
  put_text(status, "title", scenario->title);
  put_text(status, "game", ply_session_get_game(session)->name);
  put_text(status, "file", file != NULL ? g_file_peek_path(file) : NULL);
  put_number(status, "branch", scenario->branch);
  put_number(status, "branches", scenario->branches->len);
  put_number(status, "bookmarks", ply_session_get_branch(session)->bookmarks->len);
  put_number(status, "breakpoints", scenario->breakpoints->len);
  put_number(status, "failures", ply_timeline_failures(ply_session_get_timeline(session))->len);
  put_number(status, "last", ply_timeline_last(ply_session_get_timeline(session)));
  g_variant_dict_insert(status, "modified", "b", ply_session_is_modified(session));
}

static void describe_place(PlySession *session, GVariantDict *status) {
  const PlyMatch *match = ply_session_get_match(session);
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  const GError *error = ply_session_get_error(session);
  int seat = ply_session_get_seat(session);
  g_autofree char *player = ply_player_format(match->players[seat]);
  put_number(status, "tick", match->state->tick);
  put_number(status, "seat", seat + 1);
  put_text(status, "player", player);
  put_text(status, "outcome", ply_outcome_name(match->state->players[seat].outcome));
  put_text(status, "move", explanation ? ply_move_name(explanation->decision.turn.move) : NULL);
  put_text(status, "error", error != NULL ? error->message : NULL);
  put_number(status, "step", (gint32)ply_session_get_step(session));
  put_number(status, "node", (gint32)ply_session_get_selection(session).node);
}

static void update(PlyContext *context) {
  PlySession *session = context->session;
  gboolean is_moving = ply_playback_is_busy(ply_playback_of(session));
  GVariantDict status;
  g_variant_dict_init(&status, NULL);
  describe_document(session, &status);
  describe_place(session, &status);
  g_variant_dict_insert(&status, "moving", "b", is_moving);
  g_variant_dict_insert(&status, "idle", "b",
                        !is_moving && ply_session_is_settled(session) &&
                            !ply_job_group_is_busy(ply_session_get_jobs(session)));
  ply_action_set_state(context, "status", g_variant_dict_end(&status));
}

void ply_status_add(PlyContext *context) {
  g_autoptr(GSimpleAction) action =
      g_simple_action_new_stateful("status", NULL, g_variant_new("a{sv}", NULL));
  g_simple_action_set_enabled(action, FALSE);
  g_action_map_add_action(G_ACTION_MAP(context->window), G_ACTION(action));
  ply_follow(context, context->session, "changed", G_CALLBACK(update));
  ply_follow(context, ply_session_get_jobs(context->session), "changed", G_CALLBACK(update));
  update(context);
}
