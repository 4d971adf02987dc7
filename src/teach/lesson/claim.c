/* Tests the cues that claim something. */
#include "teach/lesson/cue.h"

#include "base/text.h"
#include "lab/arena/arena.h"
#include "lab/suite/run.h"

#include <math.h>

static gboolean test_expectation(const PlyCue *cue, const PlyMatch *match, int seat, char **actual,
                                 GCancellable *cancellable, GError **error) {
  g_autoptr(GArray) expectations = g_array_new(FALSE, FALSE, sizeof(PlyExpectation));
  g_array_append_val(expectations, cue->expectation);
  g_array_index(expectations, PlyExpectation, 0).seat = cue->seat != PLY_NO_SEAT ? cue->seat : seat;
  g_autoptr(PlyCheckResult) result = ply_run_expectations(match, expectations, cancellable, error);
  if (result != NULL && !ply_check_result_passed(result))
    *actual = g_strdup(g_array_index(result->verdicts, PlyVerdict, 0).actual);
  return result != NULL;
}

/* What the names in a false condition are worth once the decision is made. */
static char *describe_values(const PlyCue *cue, const PlyStaging *staging, const PlyMatch *match,
                             GCancellable *cancellable) {
  g_autoptr(PlyExplanation) explanation = ply_staging_explain(staging, cancellable, NULL);
  g_autoptr(PlyMoment) end = explanation ? ply_moment_new(explanation->trace, PLY_STEP_END) : NULL;
  PlyFacts facts = {match->state, staging->scenario->seat,
                    explanation ? &explanation->decision : NULL, end};
  g_autofree char *folded = ply_text_fold(cue->text);
  g_auto(GStrv) words = g_regex_split_simple("[^a-z_]+", folded, 0, 0);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GString) values = g_string_new(NULL);
  for (char **word = words; *word != NULL; word++) {
    double value = ply_facts_get(&facts, *word);
    g_autofree char *text = ply_text_score(value);
    if (!isnan(value) && g_hash_table_add(seen, *word))
      g_string_append_printf(values, "%s%s = %s", values->len > 0 ? ", " : "", *word, text);
  }
  /* TRANSLATORS: as in "Here, nodes = 39, length = 3." */
  return values->len > 0 ? g_strdup_printf(_("Here, %s."), values->str)
                         : g_strdup(_("That does not hold here."));
}

static gboolean test_condition(const PlyCue *cue, const PlyStaging *staging, const PlyMatch *match,
                               char **actual, GCancellable *cancellable, GError **error) {
  GError *failure = NULL;
  if (ply_condition_test(cue->condition, match, staging->scenario->seat, NULL, NULL, cancellable,
                         &failure))
    return TRUE;
  if (failure != NULL)
    g_propagate_error(error, failure);
  else
    *actual = describe_values(cue, staging, match, cancellable);
  return failure == NULL;
}

static gboolean test_rate(const PlyCue *cue, const PlyStaging *staging, const PlyMatch *match,
                          char **actual, GCancellable *cancellable, GError **error) {
  /* A standard start is drawn afresh for each seed. */
  PlyScenario *start = ply_scenario_is_unplayed(staging->scenario)
                           ? ply_scenario_copy(staging->scenario)
                           : ply_scenario_new(match);
  g_autoptr(PlyArenaPlan) plan = ply_arena_plan_new();
  ply_arena_plan_add_board(plan, "lesson", start);
  plan->n_games = cue->number;
  g_autoptr(PlyArena) arena = ply_arena_new(plan, error);
  if (arena == NULL || !ply_arena_run(arena, cancellable, error))
    return FALSE;
  g_autoptr(PlyResults) results = ply_arena_results(arena);
  PlyTally tally = ply_results_tally(results, PLY_ALL, PLY_ALL, staging->scenario->seat);
  double percent = 100 * (cue->kind == PLY_CUE_WON ? tally.outcomes[PLY_WON] / (double)tally.games
                                                   : ply_tally_miss_rate(&tally).value);
  if (isnan(percent))
    *actual = g_strdup(_("No ball came to this player."));
  else if (fabs(percent - cue->percent) > cue->margin + 1e-9)
    *actual = g_strdup_printf(_("The rate is %.1f%%."), percent);
  return TRUE;
}

gboolean ply_cue_test(const PlyCue *cue, const PlyStaging *staging, char **actual,
                      GCancellable *cancellable, GError **error) {
  g_autoptr(PlyMatch) match = ply_staging_match(staging);
  if (cue->kind == PLY_CUE_EXPECT)
    return test_expectation(cue, match, staging->scenario->seat, actual, cancellable, error);
  if (cue->kind == PLY_CUE_HOLDS)
    return test_condition(cue, staging, match, actual, cancellable, error);
  return test_rate(cue, staging, match, actual, cancellable, error);
}
