#include "lab/blame/review.h"

/* Most ticks need far less than their even share, so the others may take several. */
#define SHARES_PER_TICK 3

void ply_review_free(PlyReview *review) {
  g_array_unref(review->ticks);
  g_array_unref(review->mistakes);
  g_free(review);
}

const PlyTickReview *ply_review_at(const PlyReview *review, guint32 tick) {
  if (tick < review->first || tick - review->first >= review->ticks->len)
    return NULL;
  return &g_array_index(review->ticks, PlyTickReview, tick - review->first);
}

static PlyTickReview review_tick(const PlyTimeline *timeline, const PlyMatch *match, int seat,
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
  return reviewed;
}

static void note(PlyReview *review, const PlyState *state, PlyTickReview at) {
  const PlyJudge *judge = state->game->judge;
  guint32 tick = state->tick;
  PlyMoveSet proven = ply_rulings_find_proven(at.rulings, PLY_SAVES);
  PlyRuling played = at.played != PLY_NO_MOVE ? at.rulings[at.played] : (PlyRuling){PLY_UNKNOWN};
  at.is_proven_mistake = proven != 0 && played.prospect == PLY_LOSES && played.is_proven;
  at.saving = at.is_proven_mistake ? proven : ply_rulings_find(at.rulings, PLY_SAVES);
  g_array_append_val(review->ticks, at);
  review->n_unsettled += at.played != PLY_NO_MOVE && !played.is_proven &&
                         !(judge->is_idle != NULL && judge->is_idle(state, review->seat));
  if (played.prospect == PLY_LOSES && at.saving != 0)
    g_array_append_val(review->mistakes, tick);
}

PlyReview *ply_review(const PlyTimeline *timeline, int seat, const PlyBlameOptions *options,
                      GError **error) {
  guint32 first = ply_timeline_first(timeline), last = ply_timeline_last(timeline);
  g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, first);
  if (!ply_game_require_judge(match->state->game, error))
    return NULL;
  g_autoptr(PlyReview) review = g_new(PlyReview, 1);
  guint64 budget = PLY_REVIEW_BUDGETS * options->budget;
  PlyEffort effort = {.cancellable = options->cancellable};
  *review = (PlyReview){seat, first, g_array_new(FALSE, FALSE, sizeof(PlyTickReview)),
                        g_array_new(FALSE, FALSE, sizeof(guint32))};
  if (options->forecast != NULL)
    ply_forecast_fill(options->forecast, timeline, options);
  for (guint32 tick = first; tick <= last && ply_state_is_playing(match->state, seat); tick++) {
    guint64 left = budget - MIN(budget, effort.spent);
    effort.limit = effort.spent +
                   MIN(options->budget, left * SHARES_PER_TICK / (last - tick + SHARES_PER_TICK));
    note(review, match->state, review_tick(timeline, match, seat, &effort));
    if (g_cancellable_set_error_if_cancelled(options->cancellable, error))
      return NULL;
    ply_progress_report(options->progress, tick - first + 1, last - first + 1);
    ply_timeline_replay(timeline, match);
  }
  return g_steal_pointer(&review);
}
