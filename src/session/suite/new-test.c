#include "session/suite/new-test.h"

#include "bots/bot.h"
#include "lab/players.h"

static char *name_position(PlySession *session, guint32 tick) {
  g_autofree char *document = ply_session_dup_title(session);
  if (g_str_has_suffix(document, ".scenario"))
    *strrchr(document, '.') = '\0';
  return g_strdup_printf(_("%s, tick %u"), document, tick);
}

PlyScenario *ply_new_test_of_position(PlySession *session, PlyMoveSet accepted, const char *title,
                                      const char *note) {
  /* The position is the one that is drawn, which may be an instant behind the session's. */
  const PlyExplanation *shown = ply_session_get_explanation(session);
  const PlyMatch *match = shown != NULL ? shown->match : ply_session_get_match(session);
  int seat = shown != NULL ? shown->seat : ply_session_get_seat(session);
  PlyExpectation expectation = {PLY_EXPECT_MOVE, seat, accepted};
  if (accepted == 0 && shown != NULL)
    expectation.moves = ply_decision_ties(&shown->decision);
  PlyScenario *test = ply_scenario_new(match);
  for (int other = 0; other < match->state->n_players; other++) {
    g_autoptr(PlyPlayer) stand_in = ply_player_new_default(match->state->game, other);
    if (other != seat && ply_player_lacks_program(match->players[other]))
      ply_timeline_set_player(ply_scenario_main_line(test), other, stand_in);
  }
  g_array_append_val(test->expectations, expectation);
  test->title = title != NULL ? g_strdup(title) : name_position(session, match->state->tick);
  if (note != NULL)
    g_ptr_array_add(test->notes, g_strdup(note));
  return test;
}

PlyScenario *ply_new_test_of_disagreement(const PlyComparison *comparison) {
  const PlyExplanation *theirs = comparison->theirs;
  PlyScenario *test = ply_comparison_to_test(comparison);
  test->title = g_strdup_printf(_("Agrees with %s at tick %u"),
                                ply_player_label(theirs->match->players[theirs->seat]),
                                theirs->match->state->tick);
  return test;
}

GFile *ply_bot_find_tests_folder(const PlyPlayer *player) {
  const PlyBotSpec *spec = ply_bot_get_spec(player);
  g_autofree char *path = spec != NULL ? g_build_filename(spec->folder, "tests", NULL) : NULL;
  return path != NULL && g_file_test(path, G_FILE_TEST_IS_DIR) ? g_file_new_for_path(path) : NULL;
}
