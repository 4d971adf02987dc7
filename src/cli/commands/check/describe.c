/* Puts a check into words: the board, what was expected, what happened, and the scores. */
#include "cli/commands/check/results.h"
#include "cli/output.h"
#include "document/format/scenario-io.h"

void ply_test_result_add_failure(PlyTestResult *test, int line, const char *expected,
                                 const char *actual, GString *out) {
  g_autofree char *happened = g_strdup_printf(_("What happened: %s"), actual);
  g_string_append_printf(out, "%s:%d: ", test->path, line);
  ply_append_printf_line(out, _("Expected: %s"), expected);
  ply_append_indented(out, "  ", happened);
  test->status = PLY_CHECK_FAILED;
  if (!test->message)
    test->message = g_strdup(actual);
}

static void append_decision(GString *out, const PlyExplanation *explanation) {
  g_string_append_c(out, '\n');
  ply_append_decider(out, explanation);
  ply_append_decision(out, explanation);
}

static void append_witness(GString *out, const PlyCheckResult *witness) {
  const PlyVerdict *verdict = &g_array_index(witness->verdicts, PlyVerdict, 0);
  const PlyExplanation *explanation = witness->explanations[verdict->expectation.seat];
  g_string_append_c(out, '\n');
  ply_append_printf_line(out, _("The smallest board found, with the bot as player %d:"),
                         verdict->expectation.seat + 1);
  ply_state_write(ply_timeline_end(witness->play)->state, out);
  for (guint i = 0; i < witness->verdicts->len; i++, verdict++) {
    g_autofree char *expected = ply_expectation_describe(&verdict->expectation);
    if (verdict->passed)
      continue;
    ply_append_printf_line(out, _("Expected: %s"), expected);
    ply_append_indented(out, "  ", verdict->actual);
  }
  if (explanation)
    append_decision(out, explanation);
}

static void describe_failure(PlyTestResult *test, const PlyCheckResult *result, GString *out) {
  guint32 settled = 0;
  g_autoptr(PlyMatch) start = ply_timeline_seek(result->play, ply_timeline_first(result->play));
  ply_state_write(start->state, out);
  g_string_append_c(out, '\n');
  guint seats = 0;
  const PlyCheckResult *witness = NULL;
  for (guint i = 0; i < result->verdicts->len; i++) {
    const PlyVerdict *verdict = &g_array_index(result->verdicts, PlyVerdict, i);
    if (verdict->passed)
      continue;
    g_autofree char *expected = ply_expectation_describe(&verdict->expectation);
    ply_test_result_add_failure(test, verdict->expectation.line, expected, verdict->actual, out);
    if (verdict->witness)
      witness = verdict->witness;
    else
      seats |= 1U << verdict->expectation.seat;
    if (!ply_expectation_is_about_decision(&verdict->expectation))
      settled = MAX(settled, verdict->tick);
  }
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    if (result->explanations[seat] && seats & 1U << seat)
      append_decision(out, result->explanations[seat]);
  if (settled > start->state->tick) {
    g_autoptr(PlyMatch) end = ply_timeline_seek(result->play, settled);
    g_string_append_printf(out, "\n%s\n", _("The position by then:"));
    ply_state_write(end->state, out);
  }
  if (witness)
    append_witness(out, witness);
}

static void describe_ties(PlyTestResult *test, const PlyCheckResult *result, GString *out) {
  for (guint i = 0; i < result->verdicts->len; i++) {
    const PlyVerdict *verdict = &g_array_index(result->verdicts, PlyVerdict, i);
    const PlyExplanation *explanation = result->explanations[verdict->expectation.seat];
    if (!verdict->rests_on_tie || !explanation)
      continue;
    test->rests_on_tie = TRUE;
    g_autofree char *expectation = ply_expectation_format(&verdict->expectation);
    g_autofree char *ties = ply_moves_phrase(ply_decision_ties(&explanation->decision));
    ply_append_printf_line(out,
                           explanation->decision.as_good
                               ? _("“%s” rests on a tie. Moves that are as good: %s.")
                               : _("“%s” rests on a tie. Moves with the same score: %s."),
                           expectation, ties);
  }
}

void ply_test_result_describe(PlyTestResult *test, const PlyCheckResult *result) {
  g_autoptr(GString) out = g_string_new(NULL);
  g_clear_pointer(&test->details, g_free);
  test->rests_on_tie = FALSE;
  const PlyVerdict *named = ply_check_result_find_mistake(result);
  test->cause = named ? named->cause : NULL;
  test->mistake = named ? named->mistake : NULL;
  test->status = ply_check_result_passed(result) ? PLY_CHECK_PASSED : PLY_CHECK_FAILED;
  if (test->status == PLY_CHECK_PASSED)
    describe_ties(test, result, out);
  else
    describe_failure(test, result, out);
  test->details = out->len > 0 ? g_strdup(out->str) : NULL;
}
