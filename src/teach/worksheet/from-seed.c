/* Practice on paper: the sheet has it untouched, and the key has it done. */
#include "teach/worksheet/sources.h"

/* Takes `practice`. */
static void fill_side(PlyExerciseSide *side, PlyPractice *practice, PlyTopic topic) {
  ply_practice_point(practice, PLY_NO_PLACE);
  side->title = ply_topic_label(topic);
  side->practice = practice;
  g_ptr_array_extend_and_steal(side->boards, ply_practice_list_boards(practice));
}

PlyExercise *ply_exercise_from_seed(PlyTopic topic, guint64 seed, GCancellable *cancellable,
                                    GError **error) {
  g_autoptr(PlyPractice) blank = ply_topic_draw(topic, seed, cancellable, error);
  PlyPractice *done = blank ? ply_practice_new(blank->explanation, cancellable, error) : NULL;
  if (done == NULL)
    return NULL;
  while (!ply_practice_is_done(done))
    ply_practice_show(done);
  PlyExercise *exercise = ply_exercise_new();
  g_autofree char *player = ply_player_format_with_defaults(topic.player);
  exercise->facts = g_strdup_printf(_("%s · seed %llu"), player, (unsigned long long)seed);
  exercise->rule = ply_practice_rule(blank);
  exercise->code = ply_practice_code(blank);
  exercise->comment = ply_practice_conclusion(done);
  exercise->n_lines = 1;
  g_auto(GStrv) questions = ply_practice_list_questions(done);
  for (char **text = questions; *text != NULL; text += 2) {
    PlyExerciseQuestion question = {g_strdup(text[0]), NULL, g_strdup(text[1])};
    g_array_append_val(exercise->questions, question);
  }
  fill_side(&exercise->sheet, g_steal_pointer(&blank), topic);
  fill_side(&exercise->key, done, topic);
  return exercise;
}
