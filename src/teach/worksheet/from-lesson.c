/* A teacher's own question: the sheet has what stands before it, and the key what follows. */
#include "base/text.h"
#include "teach/worksheet/sources.h"

static PlyScene *describe_opening(const PlyStaging *opening, const PlyState *state) {
  PlyScene *scene = ply_exercise_bare_board(state);
  for (guint i = 0; opening->given != NULL && i < opening->given->shapes->len; i++)
    ply_scene_add(scene, NULL, ply_scene_shape(opening->given, i));
  return scene;
}

static PlyScene *describe_ending(const PlyStaging *ending, GCancellable *cancellable) {
  g_autoptr(PlyMatch) match = ply_staging_match(ending);
  g_autoptr(PlyExplanation) explanation = ply_staging_explain(ending, cancellable, NULL);
  if (explanation == NULL)
    return ply_exercise_bare_board(match->state);
  g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, ending->step);
  PlyScene *scene = ply_explanation_describe_node(explanation, moment, ending->node);
  for (guint i = 0; i < scene->layers->len; i++) {
    PlyLayer *layer = &g_array_index(scene->layers, PlyLayer, i);
    gpointer is_shown = NULL;
    if (g_hash_table_lookup_extended(ending->layers, layer->id, NULL, &is_shown))
      layer->hidden = is_shown == NULL;
  }
  return scene;
}

static PlyExerciseQuestion ask_choice(const GArray *choices) {
  GString *letters = g_string_new(NULL);
  for (guint i = 0; i < choices->len; i++)
    if (g_array_index(choices, PlyTextChoice, i).is_right)
      g_string_append_printf(letters, "%s%c", letters->len > 0 ? ", " : "", 'A' + i);
  char *text = letters->len > 1 ? g_strdup(_("Tick every choice that is right.")) : NULL;
  return (PlyExerciseQuestion){text, NULL, g_string_free(letters, FALSE)};
}

static char *format_number(PlyCorrectAnswer answer) {
  g_autofree char *number = ply_text_typeset(ply_text_score(answer.number));
  g_autofree char *margin = ply_text_score(answer.margin);
  return g_strjoin(" ± ", number, answer.margin > 0 ? margin : NULL, NULL);
}

PlyExercise *ply_exercise_from_lesson(PlyLesson *lesson, guint index, GCancellable *cancellable,
                                      GError **error) {
  const PlyLessonStep *step = ply_lesson_step(lesson, index);
  g_autoptr(PlyPreparedStep) prepared = ply_lesson_prepare_step(lesson, index, cancellable, error);
  if (prepared == NULL)
    return NULL;
  if (step->choices == NULL && !ply_answer_exists(&prepared->answer))
    return ply_fail_null(error, _("%s:%d: this question has no answer on its board"),
                         lesson->source, step->prompt_line);
  g_autoptr(PlyMatch) match = step->scenario ? ply_staging_match(prepared->opening) : NULL;
  PlyExercise *exercise = ply_exercise_new();
  exercise->lesson = ply_lesson_ref(lesson);
  exercise->sheet.title = g_strdup(step->title);
  exercise->sheet.blocks = step->before.blocks;
  exercise->key.title = g_strdup(step->title);
  exercise->key.blocks = step->after.blocks;
  exercise->n_lines = step->choices != NULL ? 1 : 2;
  if (match != NULL && !step->is_slide) {
    exercise->facts = ply_exercise_list_facts(match);
    g_ptr_array_add(exercise->sheet.boards, describe_opening(prepared->opening, match->state));
    g_ptr_array_add(exercise->key.boards, describe_ending(prepared->ending, cancellable));
  }
  PlyExerciseQuestion question = {0};
  if (step->choices != NULL)
    question = ask_choice(step->choices);
  else if (match != NULL && prepared->answer.moves != 0)
    question = ply_exercise_ask_move(NULL, match->state, prepared->answer.moves);
  else
    question.answer = format_number(prepared->answer);
  g_array_append_val(exercise->questions, question);
  return exercise;
}
