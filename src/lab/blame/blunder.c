#include "lab/blame/blunder.h"

#include <math.h>

static gboolean is_needlessly_fatal(const PlyState *state, int seat, PlyMove move) {
  return state->game->is_fatal(state, seat, move) && ply_state_safe_moves(state, seat) != 0;
}

gboolean ply_has_several_opponents(const PlyState *state) {
  return ply_state_count_playing(state) > 2;
}

double ply_least_saved_points(const PlyState *state) {
  return state->game->judge->has_horizon ? 0 : 0.5;
}

PlyBlunder *ply_blunder_new(const PlyMatch *match, int seat, PlyMove played) {
  PlyBlunder *blunder = g_atomic_rc_box_new(PlyBlunder);
  *blunder = (PlyBlunder){ply_match_copy(match), seat, played};
  blunder->is_fatal = is_needlessly_fatal(match->state, seat, played);
  return blunder;
}

PlyBlunder *ply_blunder_ref(PlyBlunder *blunder) {
  return g_atomic_rc_box_acquire(blunder);
}

static void clear_blunder(gpointer data) {
  PlyBlunder *blunder = data;
  ply_match_free(blunder->match);
  ply_judgement_clear(&blunder->judgement);
  ply_line_clear(&blunder->refutation);
  ply_diagnosis_clear(&blunder->diagnosis);
}

void ply_blunder_unref(PlyBlunder *blunder) {
  g_atomic_rc_box_release_full(blunder, clear_blunder);
}

/* Proofs overrule a search. */
static void weigh(PlyBlunder *blunder, const PlyEstimate *estimate, double points[PLY_N_MOVES]) {
  const PlyRuling *rulings = blunder->judgement.rulings;
  gboolean is_loss_sure = !ply_has_several_opponents(blunder->match->state);
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    gboolean is_overruled = estimate->depth > 0 && rulings[move].is_proven;
    points[move] = estimate->points[move];
    if (is_overruled && rulings[move].prospect == PLY_SAVES)
      points[move] = fmax(points[move], ply_least_saved_points(blunder->match->state));
    else if (is_overruled && is_loss_sure)
      points[move] = 0;
    blunder->before = fmax(blunder->before, points[move]);
  }
  blunder->after = fmin(fmax(points[blunder->played], 0), blunder->before);
}

/* A better move keeps at least half of what was lost. After a crash it need only be no blunder. */
static PlyMoveSet find_better(const PlyBlunder *blunder, const double points[PLY_N_MOVES]) {
  const PlyState *state = blunder->match->state;
  double margin = ply_blunder_cost(blunder) / 2;
  double least = blunder->before - (blunder->is_fatal ? MAX(margin, PLY_BLUNDER_COST) : margin);
  PlyMoveSet others =
      blunder->is_fatal ? ply_state_safe_moves(state, blunder->seat)
                        : ply_state_options(state, blunder->seat) & ~PLY_MOVE_BIT(blunder->played);
  PlyMoveSet better = 0;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (ply_moves_have(others, move) && !(points[move] < least))
      better |= PLY_MOVE_BIT(move);
  return better;
}

static PlyMove find_best(PlyMoveSet moves, const double points[PLY_N_MOVES]) {
  PlyMove best = (PlyMove)g_bit_nth_lsf(moves, -1);
  for (PlyMove move = best; move < PLY_N_MOVES; move++)
    if (ply_moves_have(moves, move) && points[move] > points[best])
      best = move;
  return best;
}

gboolean ply_judgement_prefer_best(PlyJudgement *judgement, PlyCase question,
                                   const PlyEstimate *estimate) {
  const double *points = estimate->points;
  PlyMove shown = ply_judgement_best(judgement, question.seat);
  PlyMove best = find_best(ply_rulings_find_proven(judgement->rulings, PLY_SAVES), points);
  if (estimate->depth == 0 || points[best] - points[shown] < PLY_BLUNDER_COST)
    return FALSE;
  g_auto(PlyJudgement) alone = {0};
  question.moves = PLY_MOVE_BIT(best);
  question.state->game->judge->rule(&question, &alone);
  if (ply_line_length(&alone.line, question.seat) == 0)
    return FALSE;
  ply_line_clear(&judgement->line);
  judgement->line = ply_line_copy(&alone.line);
  return TRUE;
}

/* What no proof settled is ruled by its points. */
static void adopt_estimate(PlyBlunder *blunder, const PlyEstimate *estimate,
                           const double points[PLY_N_MOVES]) {
  PlyJudgement *judgement = &blunder->judgement;
  PlyMoveSet options = ply_state_options(blunder->match->state, blunder->seat);
  blunder->better = find_better(blunder, points);
  PlyMove best = find_best(blunder->better, points);
  ply_line_clear(&judgement->line);
  judgement->line = ply_line_copy(&estimate->lines[best]);
  if (ply_line_length(&judgement->line, blunder->seat) == 0)
    ply_line_add(&judgement->line, blunder->seat, best);
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (ply_moves_have(options, move) && !judgement->rulings[move].is_proven)
      judgement->rulings[move] =
          (PlyRuling){ply_moves_have(blunder->better, move) ? PLY_SAVES : PLY_LOSES, FALSE,
                      MIN(estimate->depth, G_MAXUINT16)};
}

static void try_to_prove(PlyBlunder *blunder, PlyEffort *effort, gboolean is_refuted) {
  const PlyState *state = blunder->match->state;
  PlyRuling *rulings = blunder->judgement.rulings;
  if (!ply_effort_is_over(effort))
    state->game->judge->rule(
        &(PlyCase){state, blunder->seat, ply_state_options(state, blunder->seat), effort},
        &blunder->judgement);
  /* Turning back is no option, but a bot or a person can play it. */
  if (is_refuted || !ply_moves_have(ply_state_options(state, blunder->seat), blunder->played))
    rulings[blunder->played] = ply_ruling_proven(PLY_LOSES);
  blunder->is_proven = ply_rulings_find_proven(rulings, PLY_SAVES) != 0 &&
                       ply_moves_have(ply_rulings_find_proven(rulings, PLY_LOSES), blunder->played);
}

/* Where the points are from proofs, any drop is a proven one. */
static gboolean may_be_blunder(const PlyPlayedMove *move, const PlyEstimate *estimate) {
  double cost = ply_estimate_best(estimate, 0) - estimate->points[move->played];
  return move->is_refuted || (estimate->depth > 0 ? cost >= move->least_cost : cost > 0) ||
         is_needlessly_fatal(move->match->state, move->seat, move->played);
}

PlyBlunder *ply_blunder_from_estimate(PlyPlayedMove move, const PlyEstimate *estimate) {
  if (!may_be_blunder(&move, estimate))
    return NULL;
  g_autoptr(PlyBlunder) blunder = ply_blunder_new(move.match, move.seat, move.played);
  double points[PLY_N_MOVES];
  PlyEffort again = move.effort;
  try_to_prove(blunder, &move.effort, move.is_refuted);
  if (blunder->is_proven)
    ply_judgement_prefer_best(&blunder->judgement,
                              (PlyCase){move.match->state, move.seat, .effort = &again}, estimate);
  weigh(blunder, estimate, points);
  if (!blunder->is_fatal && !blunder->is_proven && ply_blunder_cost(blunder) < move.least_cost)
    return NULL;
  if (blunder->is_proven)
    blunder->better = ply_state_options(move.match->state, move.seat) &
                      ~ply_rulings_find(blunder->judgement.rulings, PLY_LOSES);
  else
    adopt_estimate(blunder, estimate, points);
  blunder->depth = estimate->depth;
  blunder->refutation = ply_line_copy(&estimate->lines[move.played]);
  blunder->diagnosis = ply_mistake_diagnose(&(PlyMistake){
      move.match, move.seat, move.played, ply_judgement_best(&blunder->judgement, move.seat),
      &blunder->judgement.line, .timeline = move.timeline, .refutation = &blunder->refutation,
      .is_estimate = !blunder->is_proven});
  return g_steal_pointer(&blunder);
}

PlyBlunder *ply_blunder_find(const PlyMatch *match, int seat, PlyMove played, guint64 nodes,
                             GCancellable *cancellable) {
  PlyPlayedMove move = {match, seat, played, NULL, PLY_BLUNDER_COST, {0, nodes, cancellable}};
  g_auto(PlyEstimates) estimates =
      ply_state_estimate(match->state, &(PlyEffort){0, nodes, cancellable});
  g_autoptr(PlyBlunder) blunder = ply_blunder_from_estimate(move, &estimates.seats[seat]);
  return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&blunder);
}
