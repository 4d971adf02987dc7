/* Takes a position apart for as long as the player goes on making the same mistake in it. */
#include "lab/hunt/hunt.h"

/* Of a verdict's budget: for one smaller position, and for the whole of the shrinking. */
#define TRY_SHARE 200
#define BUDGETS_IN_ALL 2

typedef struct {
  PlyEffort effort;
  guint64 nodes_per_try;
  GError *error;
} Shrinker;

static gboolean is_settled(const PlyHuntTest *test) {
  const PlyRuling *rulings = test->judgement.rulings;
  PlyMoveSet proven =
      ply_rulings_find_proven(rulings, PLY_SAVES) | ply_rulings_find_proven(rulings, PLY_LOSES);
  return (ply_state_options(test->match->state, test->seat) & ~proven) == 0;
}

/* A bot that fails on some odd board only rules that board out. */
static gboolean ask_player(Shrinker *shrinker, PlyHuntTest *test) {
  g_auto(PlyDecision) decision = {0};
  if (!ply_match_decide_move(test->match, test->seat, shrinker->effort.cancellable, &decision,
                             &shrinker->error) &&
      !g_error_matches(shrinker->error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_clear_error(&shrinker->error);
    return FALSE;
  }
  test->played = decision.turn.move;
  return shrinker->error == NULL;
}

static void judge(Shrinker *shrinker, PlyHuntTest *test, guint64 nodes) {
  const PlyState *state = test->match->state;
  PlyEffort effort = {0, nodes, shrinker->effort.cancellable};
  PlyMoveSet moves = ply_state_options(state, test->seat);
  state->game->judge->rule(&(PlyCase){state, test->seat, moves, &effort}, &test->judgement);
  shrinker->effort.spent += effort.spent;
  if (state->game->is_fatal(state, test->seat, test->played) &&
      !ply_moves_have(moves, test->played))
    test->judgement.rulings[test->played] = ply_ruling_proven(PLY_LOSES);
}

static gboolean is_refuted(const PlyHuntTest *test) {
  return ply_judgement_best(&test->judgement, test->seat) != PLY_NO_MOVE &&
         test->judgement.rulings[test->played].prospect == PLY_LOSES;
}

/* A proof is tried only where the move seems a blunder, which spares most of them. */
static void estimate(Shrinker *shrinker, PlyHuntTest *test, guint64 nodes) {
  g_autoptr(PlyBlunder) blunder =
      ply_blunder_find(test->match, test->seat, test->played, nodes, shrinker->effort.cancellable);
  shrinker->effort.spent += blunder != NULL ? 2 * nodes : nodes;
  if (blunder == NULL)
    return;
  test->judgement = ply_judgement_copy(&blunder->judgement);
  test->basis = blunder->is_proven ? PLY_BASIS_PROVEN : PLY_BASIS_ESTIMATE;
}

/* Takes `state`. NULL unless the player errs there, by a proof or else, if `model` has none, by an
 * estimate. */
static PlyHuntTest *examine(Shrinker *shrinker, const PlyHuntTest *model, PlyState *state,
                            guint64 nodes) {
  g_autoptr(PlyHuntTest) test = ply_hunt_test_new(model->match, model->seat, PLY_BASIS_PROVEN);
  g_free(test->match->state);
  test->match->state = state;
  if (!ply_state_is_playing(state, test->seat) || !ask_player(shrinker, test))
    return NULL;
  (model->basis == PLY_BASIS_PROVEN ? judge : estimate)(shrinker, test, nodes);
  if (!is_refuted(test))
    return NULL;
  if (test->basis == PLY_BASIS_PROVEN)
    test->diagnosis = ply_mistake_diagnose(
        &(PlyMistake){test->match, test->seat, test->played,
                      ply_judgement_best(&test->judgement, test->seat), &test->judgement.line});
  return g_steal_pointer(&test);
}

/* An estimate may shrink into a proof, but never the other way. The first proof fixes the kind. */
static gboolean try_state(Shrinker *shrinker, PlyHuntTest **best, PlyState *state) {
  if (state == NULL)
    return FALSE;
  PlyHuntTest *test = examine(shrinker, *best, state, shrinker->nodes_per_try);
  gboolean is_better = test != NULL && ((*best)->basis == PLY_BASIS_ESTIMATE ||
                                        (test->diagnosis.kind == (*best)->diagnosis.kind &&
                                         (is_settled(test) || !is_settled(*best))));
  g_clear_pointer(is_better ? best : &test, ply_hunt_test_free);
  if (is_better)
    *best = test;
  return is_better;
}

static PlyState *forget_past(const PlyState *state) {
  PlyState *fresh = ply_state_copy(state);
  fresh->tick = 0;
  for (int seat = 0; seat < state->n_players; seat++)
    fresh->players[seat].score = 0;
  return fresh;
}

static void shrink(Shrinker *shrinker, PlyHuntTest **best) {
  const PlyJudge *judge = (*best)->match->state->game->judge;
  try_state(shrinker, best, forget_past((*best)->match->state));
  for (gboolean has_shrunk = TRUE; has_shrunk;) {
    has_shrunk = FALSE;
    for (int index = 0; index < judge->count_cuts((*best)->match->state);) {
      if (shrinker->error != NULL || ply_effort_is_over(&shrinker->effort))
        return;
      if (try_state(shrinker, best, judge->cut((*best)->match->state, (*best)->seat, index)))
        has_shrunk = TRUE;
      else
        index++;
    }
  }
}

/* Where the game can be solved, a test must not refuse a move that is sure to win. */
static gboolean refuses_a_sure_win(const PlyHuntTest *test, const PlyBlameOptions *options) {
  const PlyState *state = test->match->state;
  const PlySolver *solver = state->game->judge->solver;
  gpointer solution = solver != NULL ? solver->open(state) : NULL;
  g_auto(PlyJudgement) strict = {0};
  PlyEffort effort = {0, options->budget / TRY_SHARE, options->cancellable};
  if (solution == NULL)
    return FALSE;
  PlyMoveSet refused = ply_rulings_find(test->judgement.rulings, PLY_LOSES);
  solver->rule(solution, &(PlyCase){state, test->seat, refused, &effort}, &strict);
  solver->close(solution);
  return ply_rulings_find(strict.rulings, PLY_SAVES) != 0;
}

PlyHuntTest *ply_shrink(const PlyBlame *blame, const PlyBlameOptions *options,
                        PlyHuntOutcome *outcome, GError **error) {
  Shrinker shrinker = {{0, BUDGETS_IN_ALL * options->budget, options->cancellable},
                       options->budget / TRY_SHARE};
  gboolean recurs = FALSE;
  *outcome = PLY_HUNT_FLAKY;
  if (!ply_mistake_recurs(blame->match, blame->seat,
                          ply_blame_accepted(blame) & ~PLY_MOVE_BIT(blame->played),
                          options->cancellable, &recurs, error) ||
      !recurs)
    return NULL;
  g_autoptr(PlyHuntTest) start = ply_hunt_test_new(
      blame->match, blame->seat, blame->is_exact ? PLY_BASIS_PROVEN : PLY_BASIS_ESTIMATE);
  /* An estimate needs no second look, since only a proof will be kept. */
  g_autoptr(PlyHuntTest) best =
      blame->is_exact
          ? examine(&shrinker, start, ply_state_copy(blame->match->state), options->budget / 2)
          : g_steal_pointer(&start);
  if (best != NULL)
    shrink(&shrinker, &best);
  *outcome = PLY_HUNT_UNPROVEN;
  if (shrinker.error != NULL)
    g_propagate_error(error, shrinker.error);
  if (shrinker.error != NULL || best == NULL || best->basis != PLY_BASIS_PROVEN ||
      !is_settled(best) || refuses_a_sure_win(best, options))
    return NULL;
  *outcome = PLY_HUNT_FLAKY;
  best->expectation.moves = ply_rulings_find(best->judgement.rulings, PLY_SAVES);
  if (!ply_mistake_recurs(best->match, best->seat, best->expectation.moves, options->cancellable,
                          &recurs, error) ||
      !recurs)
    return NULL;
  *outcome = PLY_HUNT_KEPT;
  best->seed = blame->match->chance.seed;
  best->tick = blame->match->state->tick;
  return g_steal_pointer(&best);
}
