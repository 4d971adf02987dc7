#include "lab/suite/run.h"

#include "base/text.h"
#include "bots/bot.h"
#include "lab/diagnose/diagnose.h"
#include "lab/suite/wrong-move.h"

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

static char *tell_diagnosis(const PlyBugReport *report) {
  GString *text = g_string_new(report->reason);
  ply_append_sentence(text, "%s", report->evidence);
  if (report->test && !report->is_caught)
    ply_append_sentence(text, _("On the smallest board: %s"), report->difference);
  return g_string_free(text, FALSE);
}

/* A bot must not pass by saying less. */
static void ask_for_work(PlyVerdict *verdict, const PlyPlayer *reference) {
  verdict->actual = g_strdup_printf(
      _("Its moves are right, but only its work can tell %s from a known mistake, and it reports "
        "none, or the same on every board. In each reply, give “nodes”: the number of nodes that "
        "its search took."),
      reference->agent->name);
  verdict->passed = FALSE;
  verdict->cause = "no-node-count";
  verdict->mistake = g_intern_string(verdict->actual);
}

/* The bot is asked about the test's own position, and about others that its seed draws. */
static gboolean diagnose(PlyVerdict *verdict, PlyMatch *match, GCancellable *cancellable,
                         GError **error) {
  const PlyGame *game = match->state->game;
  int seat = verdict->expectation.seat;
  g_autoptr(PlyPlayer) reference =
      ply_diagnosis_parse_reference(game, verdict->expectation.algorithm, error);
  g_autoptr(GPtrArray) matches = g_ptr_array_new();
  g_ptr_array_add(matches, match);
  PlyDiagnosisPlan plan = {game, match->players[seat], reference, matches,
                           seat, match->chance.seed};
  g_autoptr(PlyBugReport) report = reference ? ply_diagnose(&plan, cancellable, error) : NULL;
  if (!report)
    return FALSE;
  g_free(verdict->actual);
  if (report->agrees && report->hides_work) {
    ask_for_work(verdict, reference);
    return TRUE;
  }
  verdict->actual = tell_diagnosis(report);
  verdict->passed = report->agrees;
  verdict->cause = report->cause;
  verdict->mistake = report->cause ? g_intern_string(report->reason) : NULL;
  if (!report->test)
    return TRUE;
  ply_timeline_set_player(ply_scenario_main_line(report->test), report->seat, plan.bot);
  verdict->witness = ply_check_scenario(report->test, cancellable, error);
  return verdict->witness != NULL;
}

static void blame_a_move(PlyVerdict *verdict, const PlyTimeline *play) {
  ply_verdict_find_wrong_move(verdict, play);
  if (verdict->wrong_tick < 0 || (guint32)verdict->wrong_tick + 1 >= verdict->tick)
    return;
  g_autofree char *actual = verdict->actual;
  verdict->actual = g_strdup_printf(_("%s It could still have passed, until its move at tick %d."),
                                    actual, verdict->wrong_tick);
}

/* A player that made no move in the test's own position has failed, and is not diagnosed. */
static gboolean look_into(PlyCheckResult *result, GCancellable *cancellable, GError **error) {
  g_autoptr(PlyMatch) start = ply_timeline_seek(result->play, ply_timeline_first(result->play));
  for (guint i = 0; i < result->verdicts->len; i++) {
    PlyVerdict *verdict = &g_array_index(result->verdicts, PlyVerdict, i);
    blame_a_move(verdict, result->play);
    if (verdict->expectation.kind == PLY_EXPECT_BEHAVIOUR &&
        result->explanations[verdict->expectation.seat] &&
        !diagnose(verdict, start, cancellable, error))
      return FALSE;
  }
  return TRUE;
}

PlyCheckResult *ply_run_expectations(const PlyMatch *match, const GArray *expectations,
                                     GCancellable *cancellable, GError **error) {
  g_autoptr(PlyCheckResult) result = ply_check(match, expectations, cancellable, error);
  return result && look_into(result, cancellable, error) ? g_steal_pointer(&result) : NULL;
}

PlyCheckResult *ply_run_test(const PlyScenario *test, GCancellable *cancellable, GError **error) {
  const PlyMatch *match = ply_scenario_end(test);
  if (!ply_require_programs(match, test->expectations, error))
    return NULL;
  g_autoptr(PlyCheckResult) report = ply_check_scenario(test, cancellable, error);
  if (!report || !look_into(report, cancellable, error))
    return NULL;
  ply_check_result_finish(report, cancellable);
  return g_steal_pointer(&report);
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
