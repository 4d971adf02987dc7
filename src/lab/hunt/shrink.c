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

void ply_find_free(PlyFind *find) {
  ply_match_free(find->match);
  ply_judgement_clear(&find->judgement);
  ply_diagnosis_clear(&find->diagnosis);
  g_free(find);
}

static gboolean is_settled(const PlyFind *find) {
  const PlyRuling *rulings = find->judgement.rulings;
  PlyMoveSet proven =
      ply_rulings_find_proven(rulings, PLY_SAVES) | ply_rulings_find_proven(rulings, PLY_LOSES);
  return (ply_state_options(find->match->state, find->seat) & ~proven) == 0;
}

/* A bot that fails on some odd board only rules that board out. */
static gboolean ask_player(Shrinker *shrinker, PlyFind *find) {
  g_auto(PlyDecision) decision = {0};
  if (!ply_match_decide_move(find->match, find->seat, shrinker->effort.cancellable, &decision,
                             &shrinker->error) &&
      !g_error_matches(shrinker->error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_clear_error(&shrinker->error);
    return FALSE;
  }
  find->played = decision.turn.move;
  return shrinker->error == NULL;
}

static void judge(Shrinker *shrinker, PlyFind *find, guint64 nodes) {
  const PlyState *state = find->match->state;
  PlyEffort effort = {0, nodes, shrinker->effort.cancellable};
  PlyMoveSet moves = ply_state_options(state, find->seat);
  state->game->judge->rule(&(PlyCase){state, find->seat, moves, &effort}, &find->judgement);
  shrinker->effort.spent += effort.spent;
  if (state->game->is_fatal(state, find->seat, find->played) &&
      !ply_moves_have(moves, find->played))
    find->judgement.rulings[find->played] = ply_ruling_proven(PLY_LOSES);
}

/* Takes `state`. NULL unless the player errs there. */
static PlyFind *examine(Shrinker *shrinker, const PlyMatch *model, int seat, PlyState *state,
                        guint64 nodes) {
  g_autoptr(PlyFind) find = g_new(PlyFind, 1);
  *find = (PlyFind){ply_match_copy(model), seat};
  g_free(find->match->state);
  find->match->state = state;
  if (!ply_state_is_playing(state, seat) || !ask_player(shrinker, find))
    return NULL;
  judge(shrinker, find, nodes);
  PlyMove best = ply_judgement_best(&find->judgement, seat);
  if (best == PLY_NO_MOVE || find->judgement.rulings[find->played].prospect != PLY_LOSES)
    return NULL;
  find->diagnosis = ply_mistake_diagnose(
      &(PlyMistake){find->match, seat, find->played, best, &find->judgement.line});
  return g_steal_pointer(&find);
}

/* An estimate may shrink into a proof, but never the other way. */
static gboolean try_state(Shrinker *shrinker, PlyFind **best, PlyState *state) {
  if (state == NULL)
    return FALSE;
  PlyFind *find = examine(shrinker, (*best)->match, (*best)->seat, state, shrinker->nodes_per_try);
  gboolean is_better = find != NULL && find->diagnosis.kind == (*best)->diagnosis.kind &&
                       (is_settled(find) || !is_settled(*best));
  g_clear_pointer(is_better ? best : &find, ply_find_free);
  if (is_better)
    *best = find;
  return is_better;
}

static PlyState *forget_past(const PlyState *state) {
  PlyState *fresh = ply_state_copy(state);
  fresh->tick = 0;
  for (int seat = 0; seat < state->n_players; seat++)
    fresh->players[seat].score = 0;
  return fresh;
}

static void shrink(Shrinker *shrinker, PlyFind **best) {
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
static gboolean refuses_a_sure_win(const PlyFind *find, const PlyInquiry *inquiry) {
  const PlyState *state = find->match->state;
  const PlySolver *solver = state->game->judge->solver;
  gpointer solution = solver != NULL ? solver->open(state) : NULL;
  g_auto(PlyJudgement) strict = {0};
  PlyEffort effort = {0, inquiry->budget / TRY_SHARE, inquiry->cancellable};
  if (solution == NULL)
    return FALSE;
  PlyMoveSet refused = ply_rulings_find(find->judgement.rulings, PLY_LOSES);
  solver->rule(solution, &(PlyCase){state, find->seat, refused, &effort}, &strict);
  solver->close(solution);
  return ply_rulings_find(strict.rulings, PLY_SAVES) != 0;
}

PlyFind *ply_shrink(const PlyBlame *blame, const PlyInquiry *inquiry, PlyHuntFate *fate,
                    GError **error) {
  Shrinker shrinker = {{0, BUDGETS_IN_ALL * inquiry->budget, inquiry->cancellable},
                       inquiry->budget / TRY_SHARE};
  gboolean recurs = FALSE;
  *fate = PLY_HUNT_FLAKY;
  if (!ply_mistake_recurs(blame->match, blame->seat, ply_blame_accepted(blame),
                          inquiry->cancellable, &recurs, error) ||
      !recurs)
    return NULL;
  g_autoptr(PlyFind) best =
      examine(&shrinker, blame->match, blame->seat, ply_state_copy(blame->match->state),
              blame->is_exact ? inquiry->budget / 2 : shrinker.nodes_per_try);
  if (best != NULL)
    shrink(&shrinker, &best);
  *fate = PLY_HUNT_UNPROVEN;
  if (shrinker.error != NULL)
    g_propagate_error(error, shrinker.error);
  if (shrinker.error != NULL || best == NULL || !is_settled(best) ||
      refuses_a_sure_win(best, inquiry))
    return NULL;
  *fate = PLY_HUNT_FLAKY;
  if (!ply_mistake_recurs(best->match, best->seat,
                          ply_rulings_find(best->judgement.rulings, PLY_SAVES),
                          inquiry->cancellable, &recurs, error) ||
      !recurs)
    return NULL;
  *fate = PLY_HUNT_KEPT;
  best->seed = blame->match->chance.seed;
  best->tick = blame->match->state->tick;
  return g_steal_pointer(&best);
}
