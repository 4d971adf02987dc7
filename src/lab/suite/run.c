#include "lab/suite/run.h"

#include "bots/bot.h"

guint ply_seats_asked_by(const GArray *expectations) {
  guint seats = 0;
  for (guint i = 0; i < expectations->len; i++) {
    const PlyExpectation *expectation = &g_array_index(expectations, PlyExpectation, i);
    seats |= ply_expectation_is_about_decision(expectation) ? 1U << expectation->seat : G_MAXUINT;
  }
  return seats;
}

gboolean ply_require_programs(const PlyMatch *match, const GArray *expectations, GError **error) {
  for (int seat = 0; seat < match->state->n_players; seat++)
    if (ply_player_is_bot(match->players[seat]) && ply_bot_get_spec(match->players[seat]) == NULL &&
        ply_state_is_playing(match->state, seat) && ply_seats_asked_by(expectations) & 1U << seat)
      return ply_fail(error,
                      _("Player %d is a bot, and a file never names its program. Seat your bot, "
                        "and test the seated player."),
                      seat + 1);
  return TRUE;
}

PlyCheckResult *ply_run_test(const PlyScenario *test, GCancellable *cancellable, GError **error) {
  const PlyMatch *match = ply_scenario_end(test);
  if (!ply_require_programs(match, test->expectations, error))
    return NULL;
  PlyCheckResult *report = ply_check_scenario(test, cancellable, error);
  if (report != NULL)
    ply_check_result_finish(report, cancellable);
  return report;
}

char *ply_describe_stand_in(const PlyMatch *match) {
  for (int seat = 0; seat < match->state->n_players; seat++) {
    if (match->players[seat]->agent->is_human) {
      g_autoptr(PlyPlayer) player = ply_player_new_default(match->state->game, seat);
      return g_strdup_printf(_("Player %d is a person, so “%s” takes the test instead."), seat + 1,
                             _(player->agent->label));
    }
  }
  return NULL;
}
