#include "lab/compare/match-pair.h"

#include "lab/players.h"

PlyMatchPair *ply_match_pair_new(const PlyMatch *start, int seat, PlyPlayer *const players[2]) {
  PlyMatchPair *pair = g_new0(PlyMatchPair, 1);
  pair->seat = seat;
  for (int i = 0; i < 2; i++) {
    g_autoptr(PlyMatch) match = ply_match_copy(start);
    ply_match_set_player(match, seat, players[i]);
    pair->sides[i] =
        (PlyPairedMatch){ply_timeline_new(match), g_array_new(FALSE, FALSE, sizeof(guint64))};
  }
  return pair;
}

PlyMatchPair *ply_match_pair_copy(const PlyMatchPair *pair) {
  PlyMatchPair *copy = g_memdup2(pair, sizeof *pair);
  for (PlyPairedMatch *side = copy->sides; side < copy->sides + 2; side++)
    *side = (PlyPairedMatch){ply_timeline_copy(side->timeline), g_array_copy(side->nodes),
                             g_strdup(side->problem)};
  return copy;
}

void ply_match_pair_free(PlyMatchPair *pair) {
  for (PlyPairedMatch *side = pair->sides; side < pair->sides + 2; side++) {
    ply_timeline_free(side->timeline);
    g_array_unref(side->nodes);
    g_free(side->problem);
  }
  g_free(pair);
}

guint32 ply_match_pair_first(const PlyMatchPair *pair) {
  return ply_timeline_first(pair->sides[0].timeline);
}

guint32 ply_match_pair_last(const PlyMatchPair *pair) {
  return MAX(ply_timeline_last(pair->sides[0].timeline),
             ply_timeline_last(pair->sides[1].timeline));
}

static gboolean is_over(const PlyMatchPair *pair, const PlyPairedMatch *side) {
  const PlyState *state = ply_timeline_end(side->timeline)->state;
  return side->problem != NULL || !ply_state_is_playing(state, pair->seat) ||
         state->tick >= PLY_MAX_TICKS;
}

gboolean ply_match_pair_is_over(const PlyMatchPair *pair) {
  return is_over(pair, &pair->sides[0]) && is_over(pair, &pair->sides[1]);
}

guint64 ply_paired_match_nodes_before(const PlyPairedMatch *side, guint32 tick) {
  guint count = MIN(tick - ply_timeline_first(side->timeline), side->nodes->len);
  return count > 0 ? g_array_index(side->nodes, guint64, count - 1) : 0;
}

/* With `is_shared`, `tick` holds the other seats' turns already. */
static gboolean play_side(PlyPairedMatch *side, int seat, gboolean is_shared, PlyTick *tick,
                          PlyDecision *decision, GCancellable *cancellable) {
  const PlyMatch *match = ply_timeline_end(side->timeline);
  g_autoptr(GError) error = NULL;
  if (!is_shared)
    ply_tick_clear(tick);
  if (!ply_match_decide(match, seat, NULL, NULL, cancellable, decision, &error) ||
      (!is_shared && !ply_match_decide_all(match, 1U << seat, cancellable, tick, &error))) {
    side->problem = g_strndup(error->message, strcspn(error->message, "\n"));
    return FALSE;
  }
  guint64 nodes = ply_paired_match_nodes_before(side, match->state->tick) + decision->nodes;
  g_array_append_val(side->nodes, nodes);
  g_bytes_unref(tick->turns[seat].output);
  tick->turns[seat] = ply_turn_copy(&decision->turn);
  ply_timeline_append(side->timeline, tick);
  ply_players_tell_end(ply_timeline_end(side->timeline), tick, cancellable);
  return TRUE;
}

/* Until the games diverge, the opponents are asked once for both. So even one that plays by the
 * clock cannot be the cause. */
void ply_match_pair_play(PlyMatchPair *pair, GCancellable *cancellable) {
  g_auto(PlyTick) tick = {0};
  PlyDecision decisions[2] = {0};
  guint32 now = ply_match_pair_last(pair);
  int n_played = 0;
  for (int i = 0; i < 2; i++)
    if (!is_over(pair, &pair->sides[i]))
      n_played += play_side(&pair->sides[i], pair->seat, n_played > 0 && !pair->has_diverged, &tick,
                            &decisions[i], cancellable);
  if (n_played == 2 && !pair->has_diverged && decisions[0].turn.move != decisions[1].turn.move) {
    pair->has_diverged = pair->is_tie = TRUE;
    pair->divergence = now;
    for (int i = 0; i < 2; i++) {
      pair->moves[i] = decisions[i].turn.move;
      pair->is_tie &= ply_moves_have(ply_decision_ties(&decisions[i]), decisions[1 - i].turn.move);
    }
  }
  ply_decision_clear(&decisions[0]);
  ply_decision_clear(&decisions[1]);
}
