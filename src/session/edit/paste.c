#include "session/edit/paste.h"

#include "session/edit/edited-match.h"

/* A mere position goes into the user's own document. Anything more brings its own title, notes and
 * expectations, as does a position pasted over an example. */
static gboolean keeps_document(PlySession *session, const PlyScenario *pasted) {
  return ply_scenario_game(pasted) == ply_session_get_game(session) && pasted->title == NULL &&
         pasted->notes->len == 0 && pasted->expectations->len == 0 &&
         ply_scenario_is_unplayed(pasted) &&
         (ply_session_get_file(session) != NULL ||
          ply_session_get_scenario(session)->expectations->len > 0);
}

/* Text never names a bot's program, so the bot that is in that seat stays. */
static void keep_bots(const PlyMatch *match, PlyScenario *pasted) {
  const PlyMatch *end = ply_scenario_end(pasted);
  for (int seat = 0; seat < MIN(end->state->n_players, match->state->n_players); seat++)
    if (end->state->game == match->state->game && end->players[seat]->agent->is_external &&
        match->players[seat]->agent->is_external)
      ply_timeline_set_player(ply_scenario_main_line(pasted), seat, match->players[seat]);
}

static void paste_scenario(PlySession *session, PlyScenario *pasted) {
  keep_bots(ply_session_get_match(session), pasted);
  gboolean keeps = keeps_document(session, pasted);
  ply_session_restart_from(session, ply_scenario_end(pasted), "paste");
  if (!keeps) {
    g_autoptr(PlyScenario) spare = ply_scenario_copy(pasted);
    PlyScenario *document = ply_session_begin_edit(session, "paste");
    PlyScenario former = *document;
    *document = *spare;
    *spare = former;
    ply_session_end_edit(session, PLY_CHANGED_ALL);
  }
  ply_session_close_edit(session);
  ply_session_offer(session, _("Pasted the position"), PLY_OFFER_UNDO);
}

/* On a bare board, those who were playing play on. */
void ply_session_paste(PlySession *session, PlyScenario *pasted, gboolean is_bare) {
  if (!is_bare || ply_scenario_game(pasted) != ply_session_get_game(session)) {
    paste_scenario(session, pasted);
    return;
  }
  g_autoptr(PlyMatch) match = ply_match_new_edited(ply_session_get_match(session),
                                                   ply_state_copy(ply_scenario_end(pasted)->state));
  ply_match_set_coming(match, NULL);
  g_autoptr(PlyScenario) seated = ply_scenario_new(match);
  paste_scenario(session, seated);
}
