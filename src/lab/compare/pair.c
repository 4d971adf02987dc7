#include "lab/compare/pair.h"

PlyPair *ply_pair_new(const PlyMatch *start, int seat, PlyPlayer *const players[2]) {
  PlyPair *pair = g_new0(PlyPair, 1);
  pair->seat = seat;
  for (int i = 0; i < 2; i++) {
    g_autoptr(PlyMatch) match = ply_match_copy(start);
    ply_match_set_player(match, seat, players[i]);
    pair->lanes[i] = (PlyLane){ply_timeline_new(match), g_array_new(FALSE, FALSE, sizeof(guint64))};
  }
  return pair;
}

PlyPair *ply_pair_copy(const PlyPair *pair) {
  PlyPair *copy = g_memdup2(pair, sizeof *pair);
  for (PlyLane *lane = copy->lanes; lane < copy->lanes + 2; lane++)
    *lane = (PlyLane){ply_timeline_copy(lane->timeline), g_array_copy(lane->nodes),
                      g_strdup(lane->problem)};
  return copy;
}

void ply_pair_free(PlyPair *pair) {
  for (PlyLane *lane = pair->lanes; lane < pair->lanes + 2; lane++) {
    ply_timeline_free(lane->timeline);
    g_array_unref(lane->nodes);
    g_free(lane->problem);
  }
  g_free(pair);
}

guint32 ply_pair_first(const PlyPair *pair) {
  return ply_timeline_first(pair->lanes[0].timeline);
}

guint32 ply_pair_last(const PlyPair *pair) {
  return MAX(ply_timeline_last(pair->lanes[0].timeline),
             ply_timeline_last(pair->lanes[1].timeline));
}

static gboolean is_over(const PlyPair *pair, const PlyLane *lane) {
  const PlyState *state = ply_timeline_end(lane->timeline)->state;
  return lane->problem != NULL || !ply_state_is_playing(state, pair->seat) ||
         state->tick >= PLY_MAX_TICKS;
}

gboolean ply_pair_is_over(const PlyPair *pair) {
  return is_over(pair, &pair->lanes[0]) && is_over(pair, &pair->lanes[1]);
}

guint64 ply_lane_nodes_before(const PlyLane *lane, guint32 tick) {
  guint count = MIN(tick - ply_timeline_first(lane->timeline), lane->nodes->len);
  return count > 0 ? g_array_index(lane->nodes, guint64, count - 1) : 0;
}

static void copy_turn(PlyTurn *to, const PlyTurn *from) {
  g_bytes_unref(to->output);
  *to = *from;
  if (to->output != NULL)
    g_bytes_ref(to->output);
}

/* With `is_shared`, `tick` holds the other seats' turns already. */
static gboolean play_lane(PlyLane *lane, int seat, gboolean is_shared, PlyTick *tick,
                          PlyDecision *decision, GCancellable *cancellable) {
  const PlyMatch *match = ply_timeline_end(lane->timeline);
  g_autoptr(GError) error = NULL;
  if (!is_shared)
    ply_tick_clear(tick);
  if (!ply_match_decide(match, seat, NULL, NULL, cancellable, decision, &error) ||
      (!is_shared && !ply_match_decide_all(match, 1U << seat, cancellable, tick, &error))) {
    lane->problem = g_strndup(error->message, strcspn(error->message, "\n"));
    return FALSE;
  }
  guint64 nodes = ply_lane_nodes_before(lane, match->state->tick) + decision->nodes;
  g_array_append_val(lane->nodes, nodes);
  copy_turn(&tick->turns[seat], &decision->turn);
  ply_timeline_append(lane->timeline, tick);
  return TRUE;
}

/* Until the games part, the opponents are asked once for both. So even one that plays by the clock
 * cannot be what parts them. */
void ply_pair_play(PlyPair *pair, GCancellable *cancellable) {
  g_auto(PlyTick) tick = {0};
  PlyDecision decisions[2] = {0};
  guint32 now = ply_pair_last(pair);
  int n_played = 0;
  for (int i = 0; i < 2; i++)
    if (!is_over(pair, &pair->lanes[i]))
      n_played += play_lane(&pair->lanes[i], pair->seat, n_played > 0 && !pair->has_parted, &tick,
                            &decisions[i], cancellable);
  if (n_played == 2 && !pair->has_parted && decisions[0].turn.move != decisions[1].turn.move) {
    pair->has_parted = pair->is_tie = TRUE;
    pair->parting = now;
    for (int i = 0; i < 2; i++) {
      pair->moves[i] = decisions[i].turn.move;
      pair->is_tie &= ply_moves_have(ply_decision_ties(&decisions[i]), decisions[1 - i].turn.move);
    }
  }
  ply_decision_clear(&decisions[0]);
  ply_decision_clear(&decisions[1]);
}
