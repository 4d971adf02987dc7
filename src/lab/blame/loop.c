/* The loop that a stalled game is stuck in. */
#include "lab/blame/blame.h"

#define MAX_TICKS_KEPT 2000000

static guint64 fingerprint(const PlyState *state, int seat, GByteArray *portrait) {
  guint64 hash = 0;
  g_byte_array_set_size(portrait, 0);
  state->game->judge->portray(state, seat, 0, portrait);
  for (guint i = 0; i < portrait->len; i++)
    hash = ply_rng_next(&(PlyRng){hash ^ portrait->data[i]});
  return hash;
}

/* The shortest period that the end has gone through twice, or 0. */
static guint find_period(const guint64 *prints, guint count, PlyEffort *effort) {
  const guint64 *last = prints + count - 1;
  for (guint period = 1; 2 * period < count && !ply_effort_is_over(effort); period++) {
    guint same = 0;
    while (same <= period && *(last - same) == *(last - same - period))
      same++;
    effort->spent += same;
    if (same > period)
      return period;
  }
  return 0;
}

void ply_blame_find_loop(PlyBlame *blame, const PlyTimeline *timeline, PlyEffort *effort) {
  guint32 last = ply_timeline_last(timeline);
  gsize size = blame->match->state->size;
  /* Replaying is cheap, so a small budget does not hide where the loop began. */
  guint64 affordable = MAX(effort->limit, PLY_BLAME_BUDGET) / size;
  guint32 span = MIN(last - ply_timeline_first(timeline), MIN(affordable, MAX_TICKS_KEPT));
  g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, last - span);
  g_autoptr(GByteArray) portrait = g_byte_array_new();
  g_autofree guint64 *prints = g_new0(guint64, span + 1);
  for (guint32 i = 0; i <= span && !ply_effort_is_over(effort); i++) {
    prints[i] = fingerprint(match->state, blame->seat, portrait);
    ply_timeline_replay(timeline, match);
  }
  guint period = find_period(prints, span + 1, effort);
  blame->result = PLY_BLAME_STALLED;
  blame->loop_length = period;
  if (period == 0)
    return;
  guint entry = span - period;
  while (entry > 0 && prints[entry - 1] == prints[entry - 1 + period])
    entry--;
  ply_match_free(blame->match);
  blame->match = ply_timeline_seek(timeline, last - span + entry);
  g_autoptr(PlyMatch) at = ply_match_copy(blame->match);
  for (guint i = 0; i < period && ply_timeline_replay(timeline, at); i++)
    for (int seat = 0; seat < at->state->n_players; seat++)
      ply_line_add(&blame->judgement.line, seat, at->state->players[seat].last_move);
}
