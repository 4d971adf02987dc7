/* A test that runs out of time was seldom lost by its last move. Going back from the end, we try
 * every way to play on: the wrong move was made in the last position from which one passes. */
#include "lab/suite/wrong-move.h"

/* Of the positions tried. Past this, no move is blamed. */
#define MAX_BYTES (16 << 20)

typedef struct {
  const PlyExpectation *expectation;
  guint32 deadline;
  GHashTable *tried; /* by position, the best standing with which it has been reached */
  gsize bytes;
} Search;

/* More is better: the cost or the time that is left, or else the time survived. */
static int standing_of(const Search *search, const PlyState *state) {
  if (search->expectation->kind == PLY_EXPECT_COST)
    return search->expectation->cost - state->players[0].score;
  int ticks_left = (int)search->deadline - (int)state->tick;
  return search->expectation->kind == PLY_EXPECT_SURVIVE ? -ticks_left : ticks_left;
}

static gboolean passes(const Search *search, const PlyState *state) {
  const PlyStatus *status = &state->players[0];
  gboolean is_in_credit = standing_of(search, state) >= 0;
  if (search->expectation->goal)
    return status->events & search->expectation->goal->met_by && is_in_credit;
  if (search->expectation->kind == PLY_EXPECT_COST)
    return status->outcome == PLY_WON && is_in_credit;
  return status->outcome == PLY_WON || (status->outcome == PLY_RUNNING && is_in_credit);
}

/* Notes the position as tried. */
static gboolean is_worth_trying(Search *search, const PlyState *state) {
  int standing = standing_of(search, state);
  if (!ply_state_is_playing(state, 0) ||
      (standing < 0 && search->expectation->kind != PLY_EXPECT_SURVIVE))
    return FALSE;
  PlyState *bare = ply_state_copy(state);
  bare->tick = 0;
  bare->players[0] = (PlyStatus){0};
  g_autoptr(GBytes) position = g_bytes_new_take(bare, bare->size);
  gpointer best;
  if (g_hash_table_lookup_extended(search->tried, position, NULL, &best) &&
      GPOINTER_TO_INT(best) >= standing)
    return FALSE;
  g_hash_table_insert(search->tried, g_bytes_ref(position), GINT_TO_POINTER(standing));
  search->bytes += state->size;
  return TRUE;
}

/* Breadth first for a goal, which is near if it can be had at all, and depth first for survival. */
static gboolean can_pass(Search *search, const PlyState *start) {
  GQueue open = G_QUEUE_INIT;
  gboolean is_found = FALSE;
  if (is_worth_trying(search, start))
    g_queue_push_tail(&open, ply_state_copy(start));
  while (!is_found && open.length > 0 && search->bytes < MAX_BYTES) {
    g_autoptr(PlyState) state = search->expectation->kind == PLY_EXPECT_SURVIVE
                                    ? g_queue_pop_tail(&open)
                                    : g_queue_pop_head(&open);
    PlyMove options[PLY_N_MOVES];
    for (int i = state->game->options(state, 0, options); i-- > 0 && !is_found;) {
      g_autoptr(PlyState) next = ply_state_copy(state);
      ply_state_advance(next, (PlyMove[PLY_MAX_PLAYERS]){options[i]}, NULL);
      is_found = passes(search, next);
      if (is_worth_trying(search, next))
        g_queue_push_tail(&open, g_steal_pointer(&next));
    }
  }
  g_queue_clear_full(&open, g_free);
  return is_found;
}

static void search_backwards(PlyVerdict *verdict, const PlyTimeline *play) {
  guint32 first = ply_timeline_first(play);
  g_autoptr(GHashTable) tried =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  Search search = {&verdict->expectation, first + verdict->expectation.ticks, tried};
  for (guint32 tick = verdict->tick + 1; tick-- > first && search.bytes < MAX_BYTES;) {
    g_autoptr(PlyMatch) match = ply_timeline_seek(play, tick);
    search.bytes += match->state->size;
    if (can_pass(&search, match->state)) {
      verdict->wrong_tick = tick < verdict->tick ? (int)tick : -1;
      return;
    }
  }
}

static gboolean can_be_searched(const PlyExpectation *expectation, const PlyState *state) {
  return state->n_players == 1 &&
         !(state->game->has_random_moves && state->game->has_random_moves(state)) &&
         (ply_expectation_has_ticks(expectation) || expectation->kind == PLY_EXPECT_COST);
}

/* As when a player walks into a wall, though it had a safe move. */
static gboolean is_last_move_wrong(const PlyVerdict *verdict, const PlyTimeline *play,
                                   const PlyState *end) {
  const PlyExpectation *expectation = &verdict->expectation;
  const PlyStatus *status = &end->players[expectation->seat];
  g_autoptr(PlyMatch) before = ply_timeline_seek(play, verdict->tick - 1);
  return (status->outcome == PLY_LOST || status->outcome == PLY_DRAWN) &&
         !end->game->is_real_time && ply_state_safe_moves(before->state, expectation->seat) != 0;
}

void ply_verdict_find_wrong_move(PlyVerdict *verdict, const PlyTimeline *play) {
  if (verdict->passed || verdict->tick <= ply_timeline_first(play))
    return;
  g_autoptr(PlyMatch) end = ply_timeline_seek(play, verdict->tick);
  if (is_last_move_wrong(verdict, play, end->state))
    verdict->wrong_tick = (int)verdict->tick - 1;
  else if (can_be_searched(&verdict->expectation, end->state))
    search_backwards(verdict, play);
}
