/* The tests that no proof stands behind: clear blunders, stalls, and failures to answer. */
#include "document/check.h"
#include "lab/hunt/hunt.h"
#include "model/catalog.h"

/* A test's blunder is judged again with so many times the nodes of a review's tick. */
#define DEEPER 4
/* A stalled player gets the time to visit every cell so many times. */
#define TOURS 2

static PlyMoveSet find_accepted(const PlyBlunder *blunder, const PlyEstimate *estimate) {
  PlyMoveSet others = ply_state_safe_moves(blunder->match->state, blunder->seat) &
                      ~ply_rulings_find_proven(blunder->judgement.rulings, PLY_LOSES) &
                      ~PLY_MOVE_BIT(blunder->played);
  PlyMoveSet accepted = blunder->better;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (ply_moves_have(others, move) &&
        !(blunder->before - estimate->points[move] >= PLY_CLEAR_COST))
      accepted |= PLY_MOVE_BIT(move);
  return accepted;
}

/* NULL unless a deeper look finds it clear too. */
static PlyHuntTest *confirm(const PlyBlunder *suspect, const PlyBlameOptions *options) {
  PlyEffort effort = {0, DEEPER * PLY_TICK_NODES(options->budget), options->cancellable};
  PlyPlayedMove move = {suspect->match, suspect->seat,  suspect->played,
                        NULL,           PLY_CLEAR_COST, effort};
  g_auto(PlyEstimates) estimates = ply_state_estimate(move.match->state, &effort);
  g_autoptr(PlyBlunder) blunder = ply_blunder_from_estimate(move, &estimates.seats[move.seat]);
  if (blunder == NULL)
    return NULL;
  g_autofree char *drop = ply_blunder_format_drop(blunder);
  PlyHuntTest *test = ply_hunt_test_new(move.match, move.seat, PLY_BASIS_ESTIMATE);
  test->played = move.played;
  test->expectation.moves = find_accepted(blunder, &estimates.seats[move.seat]);
  test->diagnosis = ply_diagnosis_copy(&blunder->diagnosis);
  /* TRANSLATORS: The %s is as in "62% → 4%". */
  test->grounds = g_strdup_printf(_("An estimate, not a proof (expected points: %s). Any move "
                                    "passes that is not clearly worse than the best."),
                                  drop);
  return test;
}

PlyHuntTest *ply_test_estimate(const PlyBlame *blame, const PlyBlameOptions *options,
                               GError **error) {
  g_autoptr(GPtrArray) blunders = ply_forecast_list_blunders(blame->forecast, blame->seat);
  for (guint i = 0; i < blunders->len; i++) {
    const PlyBlunder *blunder = blunders->pdata[i];
    g_autoptr(PlyHuntTest) test = ply_blunder_is_clear(blunder) ? confirm(blunder, options) : NULL;
    gboolean recurs = FALSE;
    if (g_cancellable_set_error_if_cancelled(options->cancellable, error) ||
        (test != NULL && !ply_mistake_recurs(test->match, test->seat, test->expectation.moves,
                                             options->cancellable, &recurs, error)))
      return NULL;
    if (recurs)
      return g_steal_pointer(&test);
  }
  return NULL;
}

static PlyCheckResult *try_player(const PlyHuntTest *test, PlyPlayer *player,
                                  GCancellable *cancellable) {
  g_autoptr(PlyMatch) match = ply_match_copy(test->match);
  g_autoptr(GArray) expectations = g_array_new(FALSE, FALSE, sizeof(PlyExpectation));
  g_array_append_val(expectations, test->expectation);
  ply_match_set_player(match, test->seat, player);
  return ply_check(match, expectations, cancellable, NULL);
}

/* To meet the goal by walking into a trap would not show that the player was wrong to wait. */
static gboolean passes_safely(const PlyCheckResult *result, int seat,
                              const PlyBlameOptions *options) {
  const PlyState *end = ply_timeline_end(result->play)->state;
  if (!ply_check_result_passed(result) || !ply_state_is_playing(end, seat))
    return ply_check_result_passed(result) && end->players[seat].outcome == PLY_WON;
  g_auto(PlyJudgement) judgement = {0};
  PlyEffort effort = {0, PLY_TICK_NODES(options->budget), options->cancellable};
  end->game->judge->rule(&(PlyCase){end, seat, ply_state_options(end, seat), &effort}, &judgement);
  return ply_rulings_find_proven(judgement.rulings, PLY_SAVES) != 0;
}

/* The first built-in agent that shows the test to be passable, or NULL. */
static const PlyAgent *find_witness(const PlyHuntTest *test, const PlyBlameOptions *options) {
  for (const PlyAgent *const *agent = ply_catalog_agents(test->match->state->game); *agent != NULL;
       agent++) {
    if ((*agent)->is_human || (*agent)->is_external)
      continue;
    g_autoptr(PlyPlayer) player = ply_player_new(*agent, NULL);
    g_autoptr(PlyCheckResult) result = try_player(test, player, options->cancellable);
    if (result != NULL && passes_safely(result, test->seat, options))
      return *agent;
  }
  return NULL;
}

static const PlyGoal *find_timed_goal(const PlyGame *game) {
  for (const PlyGoal *goal = game->goals; goal != NULL && goal->name != NULL; goal++)
    if (goal->has_deadline)
      return goal;
  return NULL;
}

PlyHuntTest *ply_test_stall(const PlyBlame *blame, const PlyBlameOptions *options) {
  const PlyState *state = blame->match->state;
  const PlyGoal *goal = find_timed_goal(state->game);
  if (goal == NULL || blame->loop_length == 0)
    return NULL;
  g_autoptr(PlyHuntTest) test = ply_hunt_test_new(blame->match, blame->seat, PLY_BASIS_STALL);
  test->expectation = (PlyExpectation){PLY_EXPECT_GOAL_IN_TIME, test->seat,
                                       .ticks = TOURS * state->width * state->height, .goal = goal};
  g_autoptr(PlyCheckResult) again =
      try_player(test, test->match->players[test->seat], options->cancellable);
  const PlyAgent *witness =
      again != NULL && !ply_check_result_passed(again) ? find_witness(test, options) : NULL;
  if (witness == NULL)
    return NULL;
  test->diagnosis = (PlyDiagnosis){&ply_stall_kind, .reason = ply_blame_reason(blame)};
  test->grounds = g_strdup_printf(
      _("A stall, not a losing move. The agent “%s” passes this test, and is safe afterwards."),
      witness->name);
  return g_steal_pointer(&test);
}

PlyHuntTest *ply_test_failure(const PlyMatch *match, int seat, GCancellable *cancellable) {
  g_auto(PlyDecision) decision = {0};
  g_autoptr(GError) failure = NULL;
  if (ply_match_decide_move(match, seat, cancellable, &decision, &failure))
    ply_match_check_answered(match, seat, &decision.turn, &failure);
  if (!g_error_matches(failure, PLY_ERROR, PLY_ERROR_AGENT))
    return NULL;
  PlyHuntTest *test = ply_hunt_test_new(match, seat, PLY_BASIS_FAILURE);
  PlyMoveSet safe = ply_state_safe_moves(match->state, seat);
  test->expectation.moves = safe != 0 ? safe : match->state->game->moves;
  test->diagnosis = (PlyDiagnosis){&ply_no_move_kind, .reason = g_strdup(failure->message)};
  test->grounds = g_strdup(_("A failure to answer, not a losing move."));
  return test;
}
