#include "lab/blame/blame.h"

#include <math.h>

#define TIMES_ASKED 3
/* A blunder is clearly decisive if the player never again has more than this. */
#define HOPELESS 0.1
/* To outweigh a crash from a position that is not proven lost, an estimate must cost this much. */
#define CRUSHING_COST 0.5
/* A move that costs less is never the verdict. */
#define LEAST_COST 0.005

static double find_recovery(const PlyBlame *blame, const PlyBlunder *blunder) {
  return fmax(blunder->after,
              ply_forecast_most_from(blame->forecast, ply_blunder_tick(blunder) + 1, blame->seat));
}

/* A move did not lose the game if it only gave up a win for a draw, or came too late. */
static gboolean may_have_lost(const PlyBlame *blame, const PlyBlunder *blunder) {
  return blunder != NULL && ply_blunder_tick(blunder) < blame->proven_from &&
         blunder->judgement.rulings[blunder->played].prospect == PLY_LOSES;
}

/* Heading for a wall costs ground on the way, but a person who hits it would blame the crash. */
static gboolean outweighs(const PlyBlame *blame, const PlyBlunder *blunder,
                          const PlyBlunder *crash) {
  double least = crash->before > 0 ? CRUSHING_COST : PLY_CLEAR_COST;
  return blunder != NULL && find_recovery(blame, blunder) <= HOPELESS &&
         (blunder->is_proven || ply_blunder_cost(blunder) >= least);
}

/* The blunder that lost the most for good, unless a crash came while there was still hope. */
static PlyBlunder *choose_blunder(const PlyBlame *blame) {
  g_autoptr(GPtrArray) blunders = ply_forecast_list_blunders(blame->forecast, blame->seat);
  PlyBlunder *fatal = NULL, *worst = NULL;
  double most = -INFINITY;
  for (guint i = 0; i < blunders->len; i++) {
    PlyBlunder *blunder = blunders->pdata[i];
    double lasting = blunder->before - find_recovery(blame, blunder);
    if (blunder->is_fatal) {
      fatal = blunder;
    } else if (lasting > most && may_have_lost(blame, blunder)) {
      most = lasting;
      worst = blunder;
    }
  }
  PlyBlunder *chosen = fatal != NULL && !outweighs(blame, worst, fatal) ? fatal : worst;
  return chosen != NULL ? ply_blunder_ref(chosen) : NULL;
}

static void blame_blunder(PlyBlame *blame, PlyBlunder *blunder) {
  ply_match_free(blame->match);
  ply_judgement_clear(&blame->judgement);
  ply_diagnosis_clear(&blame->diagnosis);
  *blame = (PlyBlame){PLY_BLAME_MISTAKE,
                      blame->seat,
                      ply_match_copy(blunder->match),
                      blunder->played,
                      blunder->better,
                      ply_judgement_copy(&blunder->judgement),
                      .depth = blunder->depth,
                      .proven_from = blame->proven_from,
                      .diagnosis = ply_diagnosis_copy(&blunder->diagnosis),
                      .nodes = blame->nodes,
                      .forecast = blame->forecast,
                      .blunder = blunder};
}

static PlyBlunder *judge_again(const PlyBlame *blame, const PlyTimeline *timeline, guint32 tick,
                               const PlyBlameOptions *options) {
  g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, tick);
  PlyEffort effort = {0, PLY_TICK_NODES(options->budget), options->cancellable};
  PlyTurn turn;
  if (!ply_timeline_get_turn(timeline, match, blame->seat, &turn))
    return NULL;
  gboolean is_refuted = tick == blame->match->state->tick &&
                        blame->judgement.rulings[turn.move].prospect == PLY_LOSES;
  return ply_forecast_judge_again(
      blame->forecast,
      (PlyPlayedMove){match, blame->seat, turn.move, timeline, LEAST_COST, effort, is_refuted});
}

/* No search saw a blunder. So it is the costliest move, or else the one at which the proof stopped:
 * that one is known to lose, and the others are not. */
static PlyBlunder *find_lesser(const PlyBlame *blame, const PlyTimeline *timeline,
                               const PlyBlameOptions *options) {
  g_autoptr(PlyBlunder) costliest = judge_again(
      blame, timeline, ply_forecast_find_costliest(blame->forecast, blame->seat), options);
  g_autoptr(PlyBlunder) last = judge_again(blame, timeline, blame->match->state->tick, options);
  gboolean is_last = !may_have_lost(blame, costliest) ||
                     (last != NULL && ply_blunder_cost(last) > ply_blunder_cost(costliest));
  PlyBlunder *blunder = is_last ? g_steal_pointer(&last) : g_steal_pointer(&costliest);
  if (blunder != NULL)
    ply_forecast_add_blunder(blame->forecast, blunder);
  return blunder;
}

static void show_best_save(PlyBlame *blame, const PlyTimeline *timeline,
                           const PlyEstimate *estimate, const PlyBlameOptions *options) {
  PlyEffort effort = {0, options->budget, options->cancellable};
  PlyCase question = {blame->match->state, blame->seat, .effort = &effort};
  if (!ply_judgement_prefer_best(&blame->judgement, question, estimate))
    return;
  PlyMove best = ply_judgement_best(&blame->judgement, blame->seat);
  ply_diagnosis_clear(&blame->diagnosis);
  blame->diagnosis =
      ply_mistake_diagnose(&(PlyMistake){blame->match, blame->seat, blame->played, best,
                                         &blame->judgement.line, .timeline = timeline});
}

/* A proven mistake is a blunder even if no estimate saw it. */
static PlyBlunder *list_proven(PlyBlame *blame, const PlyTimeline *timeline,
                               const PlyBlameOptions *options) {
  PlyBlunder *blunder = ply_blunder_new(blame->match, blame->seat, blame->played);
  PlyEffort effort = {0, PLY_TICK_NODES(options->budget), options->cancellable};
  g_auto(PlyEstimates) estimates = ply_state_estimate(blame->match->state, &effort);
  const PlyEstimate *estimate = &estimates.seats[blame->seat];
  show_best_save(blame, timeline, estimate, options);
  blunder->better = ply_blame_accepted(blame);
  blunder->before =
      fmax(ply_forecast_points(blame->forecast, ply_blunder_tick(blunder), blame->seat),
           estimate->depth > 0 ? ply_least_saved_points(blame->match->state) : 0);
  if (ply_has_several_opponents(blame->match->state))
    blunder->after = fmin(fmax(estimate->points[blame->played], 0), blunder->before);
  blunder->is_proven = TRUE;
  blunder->judgement = ply_judgement_copy(&blame->judgement);
  blunder->refutation = ply_line_copy(&estimate->lines[blame->played]);
  blunder->diagnosis = ply_diagnosis_copy(&blame->diagnosis);
  ply_forecast_add_blunder(blame->forecast, blunder);
  return blunder;
}

static void conclude(PlyBlame *blame, const PlyTimeline *timeline, const PlyBlameOptions *options) {
  if (ply_blame_is_proven(blame))
    blame->blunder = list_proven(blame, timeline, options);
  if (blame->result != PLY_BLAME_UNDECIDED)
    return;
  PlyBlunder *blunder = choose_blunder(blame);
  if (blunder == NULL)
    blunder = find_lesser(blame, timeline, options);
  if (blunder != NULL)
    blame_blunder(blame, blunder);
}

gboolean ply_blame_estimate(PlyBlame *blame, const PlyTimeline *timeline,
                            const PlyBlameOptions *options, GError **error) {
  blame->forecast = ply_blame_options_forecast(options, timeline);
  if (blame->result <= PLY_BLAME_UNDECIDED)
    ply_forecast_set_lost(blame->forecast, blame->seat, blame->proven_from);
  ply_forecast_fill(blame->forecast, timeline, options);
  if (!g_cancellable_is_cancelled(options->cancellable))
    conclude(blame, timeline, options);
  return !g_cancellable_set_error_if_cancelled(options->cancellable, error);
}

PlyBlame *ply_blame(const PlyTimeline *timeline, int seat, const PlyBlameOptions *options,
                    GError **error) {
  PlyPhase phase = {options->progress, 0, 1, 4};
  PlyBlameOptions part = *options;
  part.progress = ply_phase_progress(&phase);
  g_autoptr(PlyBlame) blame = ply_blame_prove(timeline, seat, &part, error);
  phase = (PlyPhase){options->progress, 1, 4, 4};
  return blame != NULL && ply_blame_estimate(blame, timeline, &part, error)
             ? g_steal_pointer(&blame)
             : NULL;
}

PlyMoveSet ply_blame_accepted(const PlyBlame *blame) {
  const PlyRuling *rulings = blame->judgement.rulings;
  PlyMoveSet options = ply_state_options(blame->match->state, blame->seat);
  PlyMoveSet losing = blame->is_exact ? ply_rulings_find_proven(rulings, PLY_LOSES)
                                      : ply_rulings_find(rulings, PLY_LOSES);
  return (options & ~losing) | blame->sure;
}

gboolean ply_mistake_recurs(const PlyMatch *match, int seat, PlyMoveSet accepted,
                            GCancellable *cancellable, gboolean *recurs, GError **error) {
  *recurs = TRUE;
  for (int i = 0; i < TIMES_ASKED && *recurs; i++) {
    g_auto(PlyDecision) decision = {0};
    if (!ply_match_decide_move(match, seat, cancellable, &decision, error))
      return FALSE;
    *recurs = !ply_moves_have(accepted, decision.turn.move);
  }
  return TRUE;
}
