/* Plays a lesson's steps out, and checks what they say. */
#include "teach/lesson/lesson.h"

#include "base/text.h"
#include "document/format/scenario-io.h"
#include "lab/suite/run.h"
#include "model/catalog.h"

void ply_prepared_step_free(PlyPreparedStep *prepared) {
  g_clear_pointer(&prepared->opening, ply_staging_free);
  g_clear_pointer(&prepared->ending, ply_staging_free);
  g_free(prepared);
}

static gboolean find_answer(const PlyLesson *lesson, const PlyLessonStep *step,
                            PlyPreparedStep *prepared, GCancellable *cancellable, GError **error) {
  prepared->answer = ply_question_answer(&step->question, NULL);
  if (step->question.kind == PLY_ASK_NOTHING || ply_answer_exists(&prepared->answer))
    return TRUE;
  GError *failure = NULL;
  g_autoptr(PlyExplanation) explanation =
      ply_staging_explain(prepared->opening, cancellable, &failure);
  prepared->answer = ply_question_answer(&step->question, explanation);
  if (ply_answer_exists(&prepared->answer))
    return TRUE;
  if (failure != NULL)
    g_propagate_error(error, failure);
  else
    ply_fail(error, _("this question has no answer in this position"));
  return ply_field_locate(&(PlyField){lesson->source, step->prompt_line}, error);
}

/* A solved board replaces the opening's scenario, but the layers and panels stay. */
static PlyStaging *begin_ending(const PlyLessonStep *step, const PlyStaging *opening) {
  PlyStaging *ending = ply_staging_copy(opening);
  if (step->solved_board != NULL) {
    g_autoptr(PlyStaging) solved = ply_staging_new(step->solved_board);
    PlyScenario *former = ending->scenario;
    ending->scenario = solved->scenario;
    solved->scenario = former;
    ending->step = PLY_STEP_END;
    ending->node = PLY_NO_NODE;
  }
  return ending;
}

static GArray *judge(const PlyLesson *lesson, const PlyLessonStep *step, const PlyStaging *staging,
                     GCancellable *cancellable, GError **error) {
  g_autoptr(PlyMatch) match = ply_staging_match(staging);
  guint index = 0;
  g_ptr_array_find(lesson->steps, step, &index);
  return ply_lesson_judge_task(lesson, index, match, staging->scenario->seat, cancellable, error);
}

static void add_miss(GArray *misses, int line, const char *claim, const char *actual) {
  g_array_append_vals(misses, &(PlyFailedClaim){line, g_strdup(claim), g_strdup(actual)}, 1);
}

static gboolean check_task(const PlyLesson *lesson, const PlyLessonStep *step,
                           const PlyPreparedStep *prepared, GArray *misses,
                           GCancellable *cancellable, GError **error) {
  g_autoptr(GArray) at_first = judge(lesson, step, prepared->opening, cancellable, error);
  g_autoptr(GArray) at_last =
      at_first != NULL ? judge(lesson, step, prepared->ending, cancellable, error) : NULL;
  if (at_last == NULL)
    return FALSE;
  if (at_first->len == 0)
    add_miss(misses, step->prompt_line, _("The task is still to do when the step opens"),
             _("It is done already."));
  for (guint i = 0; i < at_last->len; i++) {
    const PlyFailedClaim *miss = &g_array_index(at_last, PlyFailedClaim, i);
    g_autofree char *claim = g_strdup_printf(_("The solution meets “%s”"), miss->claim);
    add_miss(misses, miss->line, claim, miss->actual);
  }
  return TRUE;
}

/* A session always holds a board, so any will do behind a slide that has none. */
static PlyStaging *begin_opening(const PlyLessonStep *step) {
  if (step->scenario != NULL)
    return ply_staging_new(step->scenario);
  g_autofree char *text = g_strconcat("game: ", ply_catalog_games()[0]->name, NULL);
  g_autoptr(PlyScenario) blank = ply_scenario_read(text, strlen(text), "", NULL);
  return ply_staging_new(blank);
}

/* With `misses`, the task is checked too: on the solution, before any later cue changes it. */
static PlyPreparedStep *prepare(const PlyLesson *lesson, const PlyLessonStep *step, GArray *misses,
                                GCancellable *cancellable, GError **error) {
  g_autoptr(PlyPreparedStep) prepared = g_new0(PlyPreparedStep, 1);
  const char *source = lesson->source;
  prepared->opening = begin_opening(step);
  if (!ply_cues_run(step->before.show, source, prepared->opening, NULL, cancellable, error) ||
      !find_answer(lesson, step, prepared, cancellable, error))
    return NULL;
  prepared->ending = begin_ending(step, prepared->opening);
  if ((step->solution != NULL &&
       !ply_cues_run(step->solution, source, prepared->ending, NULL, cancellable, error)) ||
      (misses != NULL && step->goals != NULL &&
       !check_task(lesson, step, prepared, misses, cancellable, error)) ||
      !ply_cues_run(step->after.show, source, prepared->ending, NULL, cancellable, error))
    return NULL;
  return g_steal_pointer(&prepared);
}

PlyPreparedStep *ply_lesson_prepare_step(const PlyLesson *lesson, guint index,
                                         GCancellable *cancellable, GError **error) {
  return prepare(lesson, ply_lesson_step(lesson, index), NULL, cancellable, error);
}

GArray *ply_lesson_judge_task(const PlyLesson *lesson, guint index, const PlyMatch *match, int seat,
                              GCancellable *cancellable, GError **error) {
  const PlyLessonStep *step = ply_lesson_step(lesson, index);
  const PlyGame *game = ply_scenario_game(step->scenario);
  if (match->state->game != game)
    return ply_fail_null(error, _("this task is about a game of %s; start the step again"),
                         _(game->label));
  g_autoptr(PlyScenario) position = ply_scenario_new(match);
  position->seat = MIN(seat, match->state->n_players - 1);
  g_autoptr(PlyStaging) staging = ply_staging_new(position);
  g_autoptr(GArray) misses = ply_misses_new();
  if (!ply_cues_run(step->goals, lesson->source, staging, misses, cancellable, error))
    return NULL;
  return g_steal_pointer(&misses);
}

static gboolean check_scenario(const PlyLesson *lesson, const PlyLessonStep *step,
                               const PlyScenario *scenario, GArray *misses,
                               GCancellable *cancellable, GError **error) {
  if (scenario == NULL || scenario->expectations->len == 0)
    return TRUE;
  g_autoptr(PlyCheckResult) result =
      ply_run_expectations(ply_scenario_end(scenario), scenario->expectations, cancellable, error);
  if (result == NULL)
    return ply_field_locate(&(PlyField){lesson->source, step->line}, error);
  for (guint i = 0; i < result->verdicts->len; i++) {
    const PlyVerdict *verdict = &g_array_index(result->verdicts, PlyVerdict, i);
    g_autofree char *claim = ply_expectation_describe(&verdict->expectation);
    if (!verdict->passed)
      add_miss(misses, verdict->expectation.line, claim, verdict->actual);
  }
  return TRUE;
}

static gboolean check_half(const PlyLesson *lesson, const PlyStepHalf *half,
                           const PlyStaging *staging, GArray *misses, GCancellable *cancellable,
                           GError **error) {
  for (guint i = 0; i < half->checks->len; i++) {
    g_autoptr(PlyStaging) copy = ply_staging_copy(staging);
    if (!ply_cues_run(half->checks->pdata[i], lesson->source, copy, misses, cancellable, error))
      return FALSE;
  }
  return TRUE;
}

/* In format 1 a picture was only ever its description, so a missing one fails nothing. */
static void check_text(const PlyLesson *lesson, const PlyLessonStep *step, GArray *misses) {
  for (guint i = 0; lesson->version > 1 && i < step->flaws->len; i++) {
    const PlyTextFlaw *flaw = &g_array_index(step->flaws, PlyTextFlaw, i);
    g_autofree char *sentence = ply_sentence_of(flaw->message);
    add_miss(misses, flaw->line, _("Every picture and formula can be shown"), sentence);
  }
}

GArray *ply_lesson_check_step(const PlyLesson *lesson, guint index, GCancellable *cancellable,
                              GError **error) {
  const PlyLessonStep *step = ply_lesson_step(lesson, index);
  const PlyScenario *own = step->has_own_scenario ? step->scenario : NULL;
  g_autoptr(GArray) misses = ply_misses_new();
  g_autoptr(PlyPreparedStep) prepared = prepare(lesson, step, misses, cancellable, error);
  if (prepared == NULL || !check_scenario(lesson, step, own, misses, cancellable, error) ||
      !check_scenario(lesson, step, step->solved_board, misses, cancellable, error) ||
      !check_half(lesson, &step->before, prepared->opening, misses, cancellable, error) ||
      !check_half(lesson, &step->after, prepared->ending, misses, cancellable, error))
    return NULL;
  check_text(lesson, step, misses);
  return g_steal_pointer(&misses);
}

static int compare_numbers(gconstpointer a, gconstpointer b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The numbers in a step's blocks, and those that its board gives: its size, its players' numbers,
 * their settings and its rules. */
static GArray *list_checked_numbers(const PlyLessonStep *step) {
  GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));
  if (step->scenario == NULL)
    return numbers;
  const PlyMatch *match = ply_scenario_end(step->scenario);
  g_autofree char *rules = ply_params_format(&match->state->rules, TRUE);
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "%s %d %d %s", step->script->str, match->state->width, match->state->height,
                  rules);
  for (int seat = 0; seat < match->state->n_players; seat++) {
    g_autofree char *params = ply_params_format(&match->players[seat]->params, TRUE);
    g_string_append_printf(text, " %d %s", seat + 1, params);
  }
  ply_prose_find_numbers(g_strdelimit(text->str, ", ", ';'), numbers);
  g_array_sort(numbers, compare_numbers);
  return numbers;
}

GArray *ply_lesson_step_numbers(const PlyLessonStep *step, gboolean only_unchecked) {
  g_autoptr(GArray) checked = list_checked_numbers(step);
  GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));
  ply_prose_find_numbers(step->prose->str, numbers);
  /* An answer that is written out is a statement like any other. */
  if (step->question.kind == PLY_ASK_NUMBER)
    g_array_append_val(numbers, step->question.number);
  g_array_sort(numbers, compare_numbers);
  for (guint i = numbers->len; i-- > 0;) {
    const double *number = &g_array_index(numbers, double, i);
    if ((i > 0 && number[-1] == number[0]) ||
        (only_unchecked && g_array_binary_search(checked, number, compare_numbers, NULL)))
      g_array_remove_index(numbers, i);
  }
  return numbers;
}
