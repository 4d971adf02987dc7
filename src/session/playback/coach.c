#include "session/playback/coach.h"

#include "lab/blame/forecast.h"

void ply_advice_clear(PlyAdvice *advice) {
  g_clear_pointer(&advice->blunder, ply_blunder_unref);
}

static PlyMove find_idle_move(const PlyMatch *match, int seat) {
  g_auto(PlyDecision) decision = {0};
  return ply_match_decide_move(match, seat, NULL, &decision, NULL) ? decision.turn.move
                                                                   : PLY_NO_MOVE;
}

PlyAdvice ply_coach_advise(const PlyMatch *match, guint seats, const PlyTick *tick, guint settled,
                           GCancellable *cancellable) {
  PlyAdvice advice = {0};
  for (int seat = 0; seat < match->state->n_players; seat++) {
    advice.moves[seat] = PLY_NO_MOVE;
    if (!ply_state_is_playing(match->state, seat) || !match->players[seat]->agent->is_human)
      continue;
    advice.moves[seat] = settled >> seat & 1 ? tick->turns[seat].move : find_idle_move(match, seat);
    if (advice.blunder != NULL || !(seats >> seat & 1))
      continue;
    advice.blunder = ply_blunder_find(match, seat, advice.moves[seat],
                                      PLY_TICK_NODES(PLY_BLAME_BUDGET), cancellable);
    if (advice.blunder != NULL && !ply_blunder_is_clear(advice.blunder))
      ply_advice_clear(&advice);
  }
  return advice;
}
