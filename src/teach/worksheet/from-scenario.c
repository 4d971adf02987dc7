/* A question for each of a scenario's expectations. */
#include "teach/worksheet/sources.h"

#include "base/text.h"
#include "lab/suite/run.h"

#define MAX_MOVES_SHOWN 12

/* `verdict` is NULL if the scenario's player could not be asked. */
static char *show_a_way(const PlyVerdict *verdict, const PlyCheckResult *result) {
  if (!verdict || !verdict->passed)
    return g_strdup(_("any moves that do it; the scenario’s player finds none"));
  g_autoptr(PlyMatch) at = ply_timeline_seek(result->play, 0);
  g_autoptr(GString) moves = g_string_new(NULL);
  PlyTurn turn;
  for (int i = 0; i < MAX_MOVES_SHOWN && at->state->tick < verdict->tick &&
                  ply_timeline_get_turn(result->play, at, verdict->expectation.seat, &turn);
       i++) {
    g_string_append_printf(moves, "%s%s", i > 0 ? " " : "", ply_move_arrow(turn.move));
    ply_timeline_replay(result->play, at);
  }
  if (at->state->tick < verdict->tick)
    g_string_append(moves, " …");
  return g_strdup_printf(_("for example %s"), moves->str);
}

static PlyExerciseQuestion ask(const PlyExpectation *expectation, const PlyState *state,
                               const PlyVerdict *verdict, const PlyCheckResult *result) {
  G_STATIC_ASSERT(PLY_EXPECT_LOSE == PLY_EXPECT_WIN + 1 && PLY_EXPECT_DRAW == PLY_EXPECT_WIN + 2);
  int player = expectation->seat + 1, ticks = expectation->ticks;
  const char *const endings[] = {_("It wins"), _("It loses"), _("A draw"), NULL};
  const char *const replies[] = {_("Yes"), _("No"), NULL};
  switch (expectation->kind) {
  case PLY_EXPECT_MOVE:
    return ply_exercise_ask_move(
        g_strdup_printf(_("Which move does player %d play, and why?"), player), state,
        expectation->moves);
  case PLY_EXPECT_AVOID:
    return ply_exercise_ask_move(
        g_strdup_printf(_("Which of its moves must player %d avoid, and why?"), player), state,
        expectation->moves);
  case PLY_EXPECT_SCORE:
    return (PlyExerciseQuestion){
        g_strdup_printf(_("What score does player %d give to the move “%s”?"), player,
                        ply_move_label(ply_expectation_move(expectation))),
        NULL, ply_text_score(expectation->score)};
  case PLY_EXPECT_NODES:
    return (PlyExerciseQuestion){
        g_strdup_printf(_("How many nodes does player %d need to search, at most?"), player), NULL,
        ply_text_score(expectation->nodes)};
  case PLY_EXPECT_BEHAVIOUR:
    return (PlyExerciseQuestion){
        g_strdup_printf(_("Which algorithm does player %d follow?"), player), NULL,
        g_strdup(expectation->algorithm)};
  case PLY_EXPECT_COST:
    return (PlyExerciseQuestion){
        g_strdup_printf(_("What does a win cost player %d, at most?"), player), NULL,
        ply_text_score(expectation->cost)};
  case PLY_EXPECT_SURVIVE:
    return (PlyExerciseQuestion){
        g_strdup_printf(ngettext("How can player %d survive %d tick? Give its first moves.",
                                 "How can player %d survive %d ticks? Give its first moves.",
                                 ticks),
                        player, ticks),
        NULL, show_a_way(verdict, result)};
  case PLY_EXPECT_GOAL_IN_TIME:
    return (PlyExerciseQuestion){expectation->goal->ask(player, ticks), NULL,
                                 show_a_way(verdict, result)};
  case PLY_EXPECT_GOAL:
    return (PlyExerciseQuestion){expectation->goal->ask(player, ticks),
                                 ply_exercise_list_boxes(replies),
                                 g_strdup(replies[!expectation->goal->answer])};
  default:
    return (PlyExerciseQuestion){
        g_strdup_printf(_("How does the game end for player %d? Why?"), player),
        ply_exercise_list_boxes(endings), g_strdup(endings[expectation->kind - PLY_EXPECT_WIN])};
  }
}

static gboolean has_bot(const PlyMatch *match) {
  for (int seat = 0; seat < match->state->n_players; seat++)
    if (match->players[seat]->agent->is_external)
      return TRUE;
  return FALSE;
}

static char *comment_on(const PlyCheckResult *result, const PlyExplanation *explanation) {
  GString *comment = g_string_new(explanation ? ply_explanation_reason(explanation) : NULL);
  for (guint i = 0; i < result->verdicts->len; i++) {
    const PlyVerdict *verdict = &g_array_index(result->verdicts, PlyVerdict, i);
    if (!verdict->passed)
      g_string_append_printf(g_string_append_c(comment, '\n'),
                             _("The scenario’s own player does not meet this answer. %s"),
                             verdict->actual);
    else if (verdict->expectation.kind >= PLY_EXPECT_WIN)
      g_string_append_printf(comment, " %s", verdict->actual);
  }
  return g_strstrip(g_string_free(comment, FALSE));
}

/* A scenario that expects nothing asks for the next move, or for the last of a finished game. */
static PlyMatch *expect_own_move(const PlyScenario *scenario, GArray *expectations,
                                 GCancellable *cancellable, GError **error) {
  const PlyTimeline *line = ply_scenario_main_line(scenario);
  int seat = ply_scenario_default_seat(scenario);
  guint32 tick = ply_timeline_last(line);
  if (scenario->tick >= 0)
    tick = MIN(tick, (guint32)scenario->tick);
  g_autoptr(PlyMatch) match = ply_timeline_seek(line, tick);
  if (!ply_state_is_playing(match->state, seat) && tick > 0) {
    ply_match_free(match);
    match = ply_timeline_seek(line, tick - 1);
  }
  const PlyAgent *agent = match->players[seat]->agent;
  if (!ply_state_is_playing(match->state, seat) || agent->is_external || agent->is_human)
    return ply_fail_null(error, "%s",
                         _("there is no question to ask; add a line such as “expect: move left”"));
  g_autoptr(PlyExplanation) own = ply_explanation_new(match, seat, NULL, cancellable, error);
  if (!own)
    return NULL;
  PlyExpectation expectation = {PLY_EXPECT_MOVE, seat, ply_decision_ties(&own->decision)};
  g_array_append_val(expectations, expectation);
  return g_steal_pointer(&match);
}

PlyExercise *ply_exercise_from_scenario(const PlyScenario *scenario, const char *name,
                                        GCancellable *cancellable, GError **error) {
  g_autoptr(GArray) expectations = g_array_copy(scenario->expectations);
  g_autoptr(PlyMatch) match = expectations->len > 0
                                  ? ply_match_copy(ply_scenario_end(scenario))
                                  : expect_own_move(scenario, expectations, cancellable, error);
  if (!match)
    return NULL;
  g_autoptr(PlyCheckResult) result =
      has_bot(match) ? NULL : ply_run_expectations(match, expectations, cancellable, error);
  if (!result && !has_bot(match))
    return NULL;
  const PlyExplanation *explanation =
      result ? result->explanations[g_array_index(expectations, PlyExpectation, 0).seat] : NULL;
  PlyExercise *exercise = ply_exercise_new();
  exercise->key.title = g_strdup(scenario->title ? scenario->title : name);
  exercise->facts = ply_exercise_list_facts(match);
  exercise->comment = result ? comment_on(result, explanation) : NULL;
  g_ptr_array_add(exercise->sheet.boards, ply_exercise_bare_board(match->state));
  g_ptr_array_add(exercise->key.boards, explanation ? ply_explanation_describe(explanation, NULL)
                                                    : ply_exercise_bare_board(match->state));
  for (guint i = 0; i < expectations->len; i++) {
    PlyExerciseQuestion question =
        ask(&g_array_index(expectations, PlyExpectation, i), match->state,
            result ? &g_array_index(result->verdicts, PlyVerdict, i) : NULL, result);
    g_array_append_val(exercise->questions, question);
  }
  return exercise;
}
