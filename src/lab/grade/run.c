/* One submission on one trial, with a process of its own; a failure becomes a scenario. */
#include "lab/suite/run.h"
#include "base/text.h"
#include "document/format/scenario-io.h"
#include "lab/grade/grade-private.h"

#include <glib/gstdio.h>

/* Of a long message, the start says what happened and the end has the bot's last words. */
#define HEAD_CHARACTERS 300
#define TAIL_CHARACTERS 500

typedef struct {
  PlyTimeline *play;
  guint32 tick; /* of the decision to look at */
  int seat;
  gboolean is_wrong; /* the move that was made there */
} Evidence;

static void clear_evidence(Evidence *evidence) {
  g_clear_pointer(&evidence->play, ply_timeline_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evidence, clear_evidence)

void ply_trial_result_clear(PlyTrialResult *result) {
  g_free(result->expected);
  g_free(result->actual);
  g_free(result->problem);
  g_free(result->board);
  g_free(result->cause);
  g_free(result->mistake);
  *result = (PlyTrialResult){0};
}

static char *abridge(const char *message) {
  g_autofree char *text = g_utf8_make_valid(message, -1);
  glong length = g_utf8_strlen(text, -1);
  if (length <= HEAD_CHARACTERS + TAIL_CHARACTERS)
    return g_steal_pointer(&text);
  g_autofree char *head = g_utf8_substring(text, 0, HEAD_CHARACTERS);
  return g_strconcat(head, "…\n…", g_utf8_offset_to_pointer(text, length - TAIL_CHARACTERS), NULL);
}

static guint32 tick_before(const PlyTimeline *play, guint32 tick) {
  return tick > ply_timeline_first(play) ? tick - 1 : tick;
}

/* A check of one decision plays nothing, but only a tick that was played is recorded. */
static void record_decision(const PlyCheckResult *check, int seat, GCancellable *cancellable) {
  const PlyExplanation *explanation = check->explanations[seat];
  if (!explanation || ply_timeline_last(check->play) > ply_timeline_first(check->play))
    return;
  g_auto(PlyTick) tick = {0};
  tick.turns[seat] = ply_turn_copy(&explanation->decision.turn);
  if (ply_match_decide_all(ply_timeline_end(check->play), 1U << seat, cancellable, &tick, NULL))
    ply_timeline_append(check->play, &tick);
}

/* The failure of a diagnosis is kept on another board than the test's, so it must say which. */
static char *tell_actual(const PlyVerdict *verdict) {
  GString *text = g_string_new(verdict->actual);
  const GArray *seen = verdict->witness ? verdict->witness->verdicts : NULL;
  if (seen)
    ply_append_sentence(text, "%s", _("The board shown is the smallest on which this appeared."));
  for (guint i = 0; seen && i < seen->len; i++)
    if (!g_array_index(seen, PlyVerdict, i).passed)
      ply_append_sentence(text, "%s", g_array_index(seen, PlyVerdict, i).actual);
  return g_string_free(text, FALSE);
}

static void gather(Evidence *evidence, const PlyCheckResult *check, const PlyVerdict *verdict,
                   int seat, GCancellable *cancellable) {
  if (verdict->witness) {
    check = verdict->witness;
    verdict = &g_array_index(check->verdicts, PlyVerdict, 0);
    seat = verdict->expectation.seat;
  }
  record_decision(check, seat, cancellable);
  gboolean is_wrong = verdict->wrong_tick >= 0;
  *evidence = (Evidence){ply_timeline_copy(check->play),
                         is_wrong ? (guint32)verdict->wrong_tick : verdict->tick, seat, is_wrong};
}

static gboolean take_test(const PlyTrial *trial, const PlyMatch *start, PlyTrialResult *result,
                          Evidence *evidence, GCancellable *cancellable, GError **error) {
  g_autoptr(PlyCheckResult) check =
      ply_run_expectations(start, trial->expectations, cancellable, error);
  if (!check)
    return FALSE;
  ply_check_result_finish(check, cancellable);
  result->outcome = ply_check_result_passed(check) ? PLY_WON : PLY_LOST;
  if (result->outcome == PLY_WON)
    return TRUE;
  const PlyVerdict *verdict = &g_array_index(check->verdicts, PlyVerdict, 0);
  while (verdict->passed)
    verdict++;
  result->expected = ply_expectation_describe(&verdict->expectation);
  g_autofree char *actual = tell_actual(verdict);
  result->actual = abridge(actual);
  const PlyVerdict *named = ply_check_result_find_mistake(check);
  result->cause = g_strdup(named ? named->cause : "");
  result->mistake = g_strdup(named ? named->mistake : "");
  gather(evidence, check, verdict, trial->seat, cancellable);
  return TRUE;
}

static gboolean play_game(const PlyTrial *trial, const PlyMatch *start, PlyTrialResult *result,
                          Evidence *evidence, GCancellable *cancellable, GError **error) {
  PlyTimeline *play = evidence->play = ply_timeline_new(start);
  g_autoptr(GError) failure = NULL;
  while (!failure && ply_state_is_playing(ply_timeline_end(play)->state, trial->seat))
    ply_timeline_play(play, cancellable, &failure);
  if (!failure)
    ply_timeline_finish(play, cancellable, &failure);
  if (failure && !g_error_matches(failure, PLY_ERROR, PLY_ERROR_AGENT))
    return ply_fail_with(error, g_steal_pointer(&failure));
  const PlyState *end = ply_timeline_end(play)->state;
  result->outcome = failure ? PLY_LOST : end->players[trial->seat].outcome;
  result->score = end->players[trial->seat].score;
  if (result->outcome != PLY_LOST)
    return TRUE;
  g_autofree char *actual =
      failure ? g_strdup_printf(_("No move was made at tick %u: %s"), end->tick, failure->message)
              : ply_state_fate(end, trial->seat);
  result->expected = ply_expectation_describe(&(PlyExpectation){PLY_EXPECT_WIN, trial->seat});
  result->actual = abridge(actual);
  evidence->tick = tick_before(play, end->tick);
  evidence->seat = trial->seat;
  return TRUE;
}

static char *digest_board(const Evidence *evidence) {
  int seat = evidence->seat;
  g_autoptr(PlyMatch) match = ply_timeline_seek(evidence->play, evidence->tick);
  g_autoptr(GString) text = g_string_new(match->state->game->name);
  PlyTurn turn;
  ply_state_write(match->state, text);
  if (!ply_timeline_get_turn(evidence->play, match, seat, &turn))
    turn.move = PLY_NO_MOVE;
  return ply_digest_printf("%d %d %d %s", seat, turn.move, evidence->is_wrong, text->str);
}

static void add_notes(PlyScenario *scenario, const PlyTrialResult *result) {
  g_autofree char *expected = g_strdup_printf(_("Expected: %s"), result->expected);
  g_autofree char *actual = g_strdup_printf(_("What happened: %s"), result->actual);
  g_autofree char *both = g_strconcat(expected, ".\n", actual, NULL);
  g_auto(GStrv) lines = g_strsplit(both, "\n", -1);
  for (char **line = lines; *line; line++)
    if (*g_strstrip(*line))
      g_ptr_array_add(scenario->notes, ply_text_one_line(*line));
}

static gboolean keep(const char *path, const PlySubmission *submission, const PlyTrial *trial,
                     const PlyTrialResult *result, Evidence *evidence, GError **error) {
  g_autoptr(PlyScenario) scenario = ply_scenario_new(trial->start);
  PlyBranch *line = ply_scenario_branch(scenario, 0);
  ply_timeline_free(line->timeline);
  line->timeline = g_steal_pointer(&evidence->play);
  g_autofree char *title = g_strconcat(submission->name, " · ", ply_trial_label(trial), NULL);
  scenario->title = ply_text_one_line(title);
  scenario->seat = evidence->seat;
  scenario->tick = (int)evidence->tick;
  if (evidence->is_wrong)
    ply_branch_set_bookmark(line, evidence->tick, _("The wrong move"));
  add_notes(scenario, result);
  g_autofree char *text = ply_scenario_write(scenario, NULL, error);
  g_autofree char *folder = g_path_get_dirname(path);
  g_mkdir_with_parents(folder, 0700);
  /* It can be made again, so it is not worth a wait for the disk. Written so, it would keep the
   * end of a longer one. */
  g_unlink(path);
  return text && g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, error);
}

gboolean ply_grading_run_trial(const PlyGrading *grading, const PlySubmission *submission,
                               guint index, GCancellable *cancellable, GError **error) {
  const PlyTrial *trial = grading->trials->pdata[index];
  PlyTrialResult *result = &submission->results[index];
  g_autoptr(PlyPlayer) bot =
      ply_sandbox_new_bot(grading->sandbox, trial->start->state->game, submission->command,
                          submission->folder, grading->protocol, error);
  if (!bot)
    return FALSE;
  g_autoptr(PlyMatch) start = ply_match_copy(trial->start);
  g_auto(Evidence) evidence = {0};
  ply_match_set_player(start, trial->seat, bot);
  if (!(trial->expectations ? take_test : play_game)(trial, start, result, &evidence, cancellable,
                                                     error) ||
      g_cancellable_set_error_if_cancelled(cancellable, error))
    return FALSE;
  g_autofree char *path = ply_grading_failure_path(grading, submission, index);
  result->problem = ply_sandbox_dup_problem(bot);
  if (!result->cause) {
    result->cause = g_strdup("");
    result->mistake = g_strdup("");
  }
  if (result->outcome == PLY_LOST) {
    result->board = digest_board(&evidence);
    return keep(path, submission, trial, result, &evidence, error);
  }
  result->expected = g_strdup("");
  result->actual = g_strdup("");
  result->board = g_strdup("");
  g_unlink(path);
  return TRUE;
}
