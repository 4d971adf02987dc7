#include "teach/worksheet/exercise.h"

static void clear_question(gpointer data) {
  PlyExerciseQuestion *question = data;
  g_free(question->text);
  g_free(question->choices);
  g_free(question->answer);
}

/* No-break spaces keep a box and its label on one line. */
static void add_box(GString *boxes, const char *label) {
  g_autoptr(GString) box = g_string_new("☐ ");
  g_string_replace(g_string_append(box, label), " ", "\u00A0", 0);
  g_string_append_printf(boxes, "%s%s", boxes->len > 0 ? "     " : "", box->str);
}

char *ply_exercise_list_boxes(const char *const *labels) {
  GString *boxes = g_string_new(NULL);
  for (; *labels; labels++)
    add_box(boxes, *labels);
  return g_string_free(boxes, FALSE);
}

PlyExerciseQuestion ply_exercise_ask_move(char *text, const PlyState *state, PlyMoveSet right) {
  GString *boxes = g_string_new(NULL);
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (ply_moves_have(state->game->moves, move))
      add_box(boxes, ply_move_label(move));
  return (PlyExerciseQuestion){text, g_string_free(boxes, FALSE), ply_moves_phrase(right)};
}

/* Off a grid, a picture is not exact: the numbers of the position are given too. */
char *ply_exercise_list_facts(const PlyMatch *match) {
  const PlyState *state = match->state;
  GString *facts = g_string_new(_(state->game->label));
  g_autofree char *rules = ply_params_format(&state->rules, FALSE);
  if (*rules)
    g_string_append_printf(facts, " (%s)", rules);
  for (int seat = 0; seat < state->n_players; seat++) {
    const PlyAgent *agent = match->players[seat]->agent;
    /* The defaults too, since the answer depends on them and a student cannot look them up. */
    g_autofree char *player = ply_player_format_with_defaults(match->players[seat]);
    if (!agent->is_external && !agent->is_human)
      g_string_append_printf(g_string_append(facts, " · "), _("Player %d: %s"), seat + 1, player);
  }
  if (!state->game->is_grid) {
    g_autoptr(GString) numbers = g_string_new(NULL);
    state->game->write(state, numbers);
    g_string_replace(g_string_truncate(numbers, strlen(g_strchomp(numbers->str))), "\n", " · ", 0);
    g_string_append_printf(facts, "\n%s", numbers->str);
  }
  return g_string_free(facts, FALSE);
}

/* Off a grid, the layers are aids. On one they say what a cell is, such as its cost. */
PlyScene *ply_exercise_bare_board(const PlyState *state) {
  PlyScene *scene = ply_state_describe(state, PLY_NO_SEAT);
  for (guint i = 0; i < scene->layers->len; i++)
    g_array_index(scene->layers, PlyLayer, i).hidden |= !scene->is_grid;
  return scene;
}

static PlyExerciseSide new_side(void) {
  return (PlyExerciseSide){.boards =
                               g_ptr_array_new_with_free_func((GDestroyNotify)ply_scene_free)};
}

PlyExercise *ply_exercise_new(void) {
  PlyExercise *exercise = g_new(PlyExercise, 1);
  *exercise =
      (PlyExercise){new_side(), new_side(),
                    .questions = ply_array_new(sizeof(PlyExerciseQuestion), clear_question)};
  return exercise;
}

static void clear_side(PlyExerciseSide *side) {
  g_free(side->title);
  g_ptr_array_unref(side->boards);
  g_clear_pointer(&side->practice, ply_practice_free);
}

void ply_exercise_free(PlyExercise *exercise) {
  clear_side(&exercise->sheet);
  clear_side(&exercise->key);
  g_free(exercise->facts);
  g_free(exercise->rule);
  g_free(exercise->code);
  g_array_unref(exercise->questions);
  g_free(exercise->comment);
  g_clear_pointer(&exercise->lesson, ply_lesson_unref);
  g_free(exercise);
}
