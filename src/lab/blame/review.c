#include "lab/blame/review.h"

/* Most ticks need far less than their even share, so the others may take several. */
#define SHARES_PER_TICK 3
/* Proofs get harder towards the start. So each tick that resists halves what the one before it may
 * take, this many times at most. */
#define MAX_HALVINGS 6

void ply_review_free(PlyReview *review) {
  g_array_unref(review->ticks);
  g_array_unref(review->mistakes);
  ply_forecast_unref(review->forecast);
  g_free(review);
}

const PlyTickReview *ply_review_at(const PlyReview *review, guint32 tick) {
  if (tick < review->first || tick - review->first >= review->ticks->len)
    return NULL;
  return &g_array_index(review->ticks, PlyTickReview, tick - review->first);
}

static PlyTickReview prove_tick(const PlyTimeline *timeline, const PlyMatch *match, int seat,
                                PlyEffort *effort) {
  const PlyState *state = match->state;
  g_auto(PlyJudgement) judgement = {0};
  PlyTickReview reviewed = {.played = PLY_NO_MOVE};
  PlyTurn turn;
  if (!ply_effort_is_over(effort))
    state->game->judge->rule(&(PlyCase){state, seat, ply_state_options(state, seat), effort},
                             &judgement);
  memcpy(reviewed.rulings, judgement.rulings, sizeof reviewed.rulings);
  if (!ply_timeline_get_turn(timeline, match, seat, &turn))
    return reviewed;
  reviewed.played = turn.move;
  /* Turning back is no option, but a bot or a person can play it. */
  if (!ply_moves_have(ply_state_options(state, seat), turn.move) &&
      state->game->is_fatal(state, seat, turn.move))
    reviewed.rulings[turn.move] = ply_ruling_proven(PLY_LOSES);
  reviewed.saving = ply_rulings_find_proven(reviewed.rulings, PLY_SAVES);
  reviewed.is_proven_mistake =
      reviewed.saving != 0 && reviewed.rulings[turn.move].prospect == PLY_LOSES;
  return reviewed;
}

static gboolean is_unsettled(const PlyState *state, int seat, const PlyTickReview *at) {
  const PlyJudge *judge = state->game->judge;
  return at->played != PLY_NO_MOVE && !at->rulings[at->played].is_proven &&
         (judge->is_idle == NULL || !judge->is_idle(state, seat));
}

/* The forecast's own proofs are shorter, and it tries them only where it suspects a blunder. */
static void list_proven(PlyForecast *forecast, PlyPlayedMove move) {
  g_autoptr(PlyBlunder) known =
      ply_forecast_get_blunder(forecast, move.match->state->tick, move.seat);
  g_autoptr(PlyBlunder) blunder =
      known == NULL || !known->is_proven ? ply_forecast_judge_again(forecast, move) : NULL;
  if (blunder != NULL && blunder->is_proven)
    ply_forecast_add_blunder(forecast, blunder);
}

static void prove_ticks(PlyReview *review, const PlyTimeline *timeline,
                        const PlyBlameOptions *options) {
  guint64 budget = PLY_REVIEW_BUDGETS * options->budget;
  PlyEffort effort = {.cancellable = options->cancellable};
  int halvings = 0;
  for (guint i = review->ticks->len; i-- > 0 && !g_cancellable_is_cancelled(effort.cancellable);) {
    g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, review->first + i);
    PlyTickReview *at = &g_array_index(review->ticks, PlyTickReview, i);
    guint64 share = (budget - MIN(budget, effort.spent)) * SHARES_PER_TICK / (i + SHARES_PER_TICK);
    effort.limit = effort.spent + (MIN(options->budget / 8, share) >> halvings);
    PlyEffort again = effort;
    *at = prove_tick(timeline, match, review->seat, &effort);
    gboolean resists = is_unsettled(match->state, review->seat, at);
    halvings = resists ? MIN(halvings + 1, MAX_HALVINGS) : MAX(halvings - 1, 0);
    review->n_unsettled += resists;
    if (at->is_proven_mistake)
      list_proven(review->forecast,
                  (PlyPlayedMove){match, review->seat, at->played, timeline, 0, again});
    ply_progress_report(options->progress, review->ticks->len - i, review->ticks->len);
  }
}

/* A crash is a blunder even in a lost game, but then its better moves save nothing. */
static PlyMoveSet find_hopeful(const PlyBlunder *blunder, const PlyTickReview *at) {
  return blunder->before > 0 ? blunder->better & ~ply_rulings_find_proven(at->rulings, PLY_LOSES)
                             : 0;
}

/* A blunder is a mistake if it seems to lose, and not only to give up a win. */
static void add_estimates(PlyReview *review) {
  for (guint i = 0; i < review->ticks->len; i++) {
    PlyTickReview *at = &g_array_index(review->ticks, PlyTickReview, i);
    guint32 tick = review->first + i;
    for (PlyMove move = 0; move < PLY_N_MOVES; move++)
      if (!at->rulings[move].is_proven)
        at->rulings[move] = ply_forecast_ruling(review->forecast, tick, review->seat, move);
    g_autoptr(PlyBlunder) blunder = ply_forecast_get_blunder(review->forecast, tick, review->seat);
    if (!at->is_proven_mistake)
      at->saving =
          blunder != NULL ? find_hopeful(blunder, at) : ply_rulings_find(at->rulings, PLY_SAVES);
    if (at->is_proven_mistake ||
        (blunder != NULL && at->saving != 0 && at->rulings[at->played].prospect == PLY_LOSES))
      g_array_append_val(review->mistakes, tick);
  }
}

PlyReview *ply_review(const PlyTimeline *timeline, int seat, const PlyBlameOptions *options,
                      GError **error) {
  if (!ply_game_require_judge(ply_timeline_end(timeline)->state->game, error))
    return NULL;
  g_autoptr(PlyReview) review = g_new(PlyReview, 1);
  *review = (PlyReview){seat, ply_timeline_first(timeline),
                        g_array_new(FALSE, TRUE, sizeof(PlyTickReview)),
                        g_array_new(FALSE, FALSE, sizeof(guint32)),
                        .forecast = ply_blame_options_forecast(options, timeline)};
  g_array_set_size(review->ticks, ply_find_exit_tick(timeline, seat) - review->first);
  PlyPhase phase = {options->progress, 0, 3, 4};
  PlyBlameOptions part = {options->budget, options->cancellable, ply_phase_progress(&phase)};
  ply_forecast_fill(review->forecast, timeline, &part);
  phase = (PlyPhase){options->progress, 3, 4, 4};
  prove_ticks(review, timeline, &part);
  add_estimates(review);
  if (g_cancellable_set_error_if_cancelled(options->cancellable, error))
    return NULL;
  return g_steal_pointer(&review);
}
