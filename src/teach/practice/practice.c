#include "teach/practice/practice-private.h"

#include "teach/lesson/question.h"

#define MAX_STEPS 1500
#define MAX_SIDE 32

static const PlyPracticeClass *const classes[] = {
    [PLY_PRACTICE_ORDER] = &ply_order_class,
    [PLY_PRACTICE_FLOOD] = &ply_flood_class,
    [PLY_PRACTICE_TREE] = &ply_game_tree_class,
};

static gboolean is_vast(const PlyState *state) {
  return state->game->is_grid && MAX(state->width, state->height) > MAX_SIDE;
}

/* A flood has a queue too, so the order of expansion comes last. */
PlyPractice *ply_practice_new(PlyExplanation *explanation, GCancellable *cancellable,
                              GError **error) {
  for (int kind = PLY_PRACTICE_TREE; kind >= PLY_PRACTICE_ORDER; kind--) {
    GError *cause = NULL;
    gpointer solution = classes[kind]->solve(explanation, cancellable, &cause);
    if (cause != NULL) {
      g_propagate_error(error, cause);
      return NULL;
    }
    if (solution == NULL)
      continue;
    PlyPractice *practice = g_new(PlyPractice, 1);
    *practice = (PlyPractice){kind, ply_explanation_ref(explanation), solution,
                              g_array_new(FALSE, FALSE, sizeof(PlyPracticeAnswer))};
    practice->cursor = classes[kind]->rest(practice);
    return practice;
  }
  if (is_vast(explanation->match->state))
    return ply_practice_too_large(error);
  return ply_fail_null(error, "%s",
                       _("there is nothing to do by hand in this decision: it has no frontier, no "
                         "flood, and no tree whose nodes take the highest, the lowest or the mean "
                         "of the values below them"));
}

void ply_practice_free(PlyPractice *practice) {
  classes[practice->kind]->free_solution(practice->solution);
  ply_explanation_unref(practice->explanation);
  g_array_unref(practice->answers);
  g_free(practice->comment);
  g_free(practice);
}

double ply_practice_interest(const PlyPractice *practice) {
  return classes[practice->kind]->interest(practice);
}

void ply_practice_point(PlyPractice *practice, int place) {
  practice->cursor = place;
}

void ply_practice_move(PlyPractice *practice, PlyMove way) {
  if (practice->cursor == PLY_NO_PLACE)
    return;
  int place = practice->kind == PLY_PRACTICE_TREE
                  ? ply_game_tree_neighbour(practice, way)
                  : ply_place_beside(ply_practice_state(practice), practice->cursor, way);
  if (place != PLY_NO_PLACE)
    practice->cursor = place;
}

static PlyPracticeMark check(PlyPractice *practice, PlyPracticeAnswer answer) {
  const PlyPracticeClass *class = classes[practice->kind];
  if (ply_practice_is_done(practice))
    return PLY_MARK_NONE;
  g_clear_pointer(&practice->comment, g_free);
  practice->marked = answer.place;
  practice->mark = class->check(practice, answer, &practice->comment);
  practice->n_mistakes += practice->mark == PLY_MARK_WRONG;
  if (practice->mark == PLY_MARK_RIGHT) {
    g_array_append_val(practice->answers, answer);
    practice->cursor = ply_practice_is_done(practice) ? PLY_NO_PLACE : class->rest(practice);
  }
  return practice->mark;
}

/* A bot may score a loss as −∞. */
double ply_practice_read_number(const char *text) {
  if (!g_regex_match_simple("^ *[-−+]?(∞|inf[a-z]*) *$", text, G_REGEX_CASELESS, 0))
    return ply_guess_read_number(text);
  return strchr(text, '-') || strstr(text, "−") ? -INFINITY : INFINITY;
}

PlyPracticeMark ply_practice_answer(PlyPractice *practice, double number) {
  return check(practice, (PlyPracticeAnswer){practice->cursor, number});
}

PlyPracticeMark ply_practice_cut(PlyPractice *practice) {
  return ply_practice_may_cut(practice)
             ? check(practice, (PlyPracticeAnswer){practice->cursor, NAN, TRUE})
             : PLY_MARK_NONE;
}

void ply_practice_show(PlyPractice *practice) {
  PlyPracticeAnswer answer;
  if (!classes[practice->kind]->next(practice, &answer))
    return;
  check(practice, answer);
  practice->mark = PLY_MARK_SHOWN;
  practice->n_shown++;
}

void ply_practice_undo(PlyPractice *practice) {
  if (practice->answers->len == 0)
    return;
  int place = ply_practice_answer_at(practice, practice->answers->len - 1)->place;
  g_array_set_size(practice->answers, practice->answers->len - 1);
  g_clear_pointer(&practice->comment, g_free);
  practice->mark = PLY_MARK_NONE;
  practice->cursor = place != PLY_NO_PLACE ? place : classes[practice->kind]->rest(practice);
}

gboolean ply_practice_is_done(const PlyPractice *practice) {
  PlyPracticeAnswer answer;
  return !classes[practice->kind]->next(practice, &answer);
}

double ply_practice_progress(const PlyPractice *practice) {
  return classes[practice->kind]->progress(practice);
}

char *ply_practice_rule(const PlyPractice *practice) {
  return classes[practice->kind]->rule(practice);
}

char *ply_practice_prompt(const PlyPractice *practice) {
  return classes[practice->kind]->prompt(practice);
}

char *ply_practice_code(const PlyPractice *practice) {
  const GPtrArray *lines = ply_trace_get_code(practice->explanation->trace);
  GString *code = g_string_new(NULL);
  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf(code, "%s%s", i > 0 ? "\n" : "", (const char *)lines->pdata[i]);
  return g_string_free(code, FALSE);
}

char *ply_practice_conclusion(const PlyPractice *practice) {
  return ply_text_typeset(g_strconcat(ply_move_headline(practice->explanation->decision.turn.move),
                                      ". ", ply_explanation_reason(practice->explanation), NULL));
}

PlyScene *ply_practice_describe(const PlyPractice *practice) {
  const PlyState *state = ply_practice_state(practice);
  PlyScene *scene = ply_practice_bare_board(practice);
  if (classes[practice->kind]->describe == NULL)
    return scene;
  classes[practice->kind]->describe(practice, scene);
  if (practice->mark == PLY_MARK_WRONG && practice->marked != PLY_NO_PLACE)
    ply_place_tint(scene, state, practice->marked, PLY_ROLE_DANGER, PLY_STYLE_HATCHED);
  if (practice->cursor != PLY_NO_PLACE)
    ply_place_tint(scene, state, practice->cursor, PLY_ROLE_FOCUS,
                   PLY_STYLE_OUTLINE | PLY_STYLE_STRONG);
  return scene;
}

GPtrArray *ply_practice_list_boards(const PlyPractice *practice) {
  GPtrArray *boards = g_ptr_array_new_with_free_func((GDestroyNotify)ply_scene_free);
  if (classes[practice->kind]->list_boards != NULL)
    classes[practice->kind]->list_boards(practice, boards);
  if (boards->len == 0)
    g_ptr_array_add(boards, ply_practice_bare_board(practice));
  return boards;
}

GStrv ply_practice_list_questions(const PlyPractice *practice) {
  g_autoptr(GStrvBuilder) questions = g_strv_builder_new();
  classes[practice->kind]->ask(practice, questions);
  return g_strv_builder_end(questions);
}

int ply_place_beside(const PlyState *state, int place, PlyMove way) {
  PlyPoint cell = ply_place_cell(state, place);
  return ply_place_of(
      state, (PlyPoint){cell.x + (float)ply_move_dx(way), cell.y + (float)ply_move_dy(way)});
}

char *ply_place_name(const PlyState *state, int place) {
  return g_strdup_printf("%d,%d", place % state->width, ply_state_row(state, place / state->width));
}

char *ply_practice_number(double number) {
  return ply_text_typeset(ply_text_score(number));
}

gboolean ply_practice_is_close(double typed, double exact) {
  return typed == exact || fabs(typed - exact) <= (exact == round(exact) ? 0 : 0.0501);
}

PlyScene *ply_practice_bare_board(const PlyPractice *practice) {
  return ply_state_describe(ply_practice_state(practice), PLY_NO_SEAT);
}

void ply_place_tint(PlyScene *scene, const PlyState *state, int place, PlyRole role,
                    PlyStyle style) {
  PlyPoint cell = ply_place_cell(state, place);
  ply_scene_add(scene, NULL, &(PlyShape){PLY_SHAPE_CELL, role, .style = style, cell.x, cell.y});
}

void ply_practice_add_question(GStrvBuilder *questions, char *text, char *answer) {
  g_strv_builder_add_many(questions, text, answer, NULL);
  g_free(text);
  g_free(answer);
}

gpointer ply_practice_too_large(GError **error) {
  g_set_error_literal(error, PLY_ERROR, PLY_ERROR_LIMIT,
                      _("this decision is too large to do by hand; try a smaller board, or a "
                        "lower depth"));
  return NULL;
}

gboolean ply_practice_is_small(const PlyExplanation *explanation) {
  return ply_trace_count_steps(explanation->trace) <= MAX_STEPS &&
         !is_vast(explanation->match->state);
}
