#include "model/timeline.h"

#include "base/fields.h"
#include "model/segment.h"

/* The draws made, then those to come. Forks and the scripts of matches share it, so it is copied
 * before a change unless one timeline holds it alone. */
typedef struct {
  gatomicrefcount references;
  GArray *draws;
} DrawLog;

struct PlyTimeline {
  /* A change of player, seed or memory begins a segment, so only keyframes need to hold those. */
  GPtrArray *segments;
  GArray *seatings;
  DrawLog *log;
  guint n_drawn;
  PlyMatch *end;
  GArray *failures;
  /* Bots' output, in all the segments but the last. */
  gsize output_bytes, n_outputs;
  guint n_trimmed; /* the segments, from the first, that have had theirs dropped */
};

static DrawLog *log_new(const PlyDraw *draws, guint count) {
  DrawLog *log = g_new(DrawLog, 1);
  g_atomic_ref_count_init(&log->references);
  log->draws = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(PlyDraw)), draws, count);
  return log;
}

static DrawLog *log_ref(DrawLog *log) {
  g_atomic_ref_count_inc(&log->references);
  return log;
}

static void log_unref(gpointer data) {
  DrawLog *log = data;
  if (g_atomic_ref_count_dec(&log->references)) {
    g_array_unref(log->draws);
    g_free(log);
  }
}

static GArray *edit_log(PlyTimeline *timeline) {
  DrawLog *log = timeline->log;
  if (!g_atomic_ref_count_compare(&log->references, 1)) {
    timeline->log = log_new((const PlyDraw *)log->draws->data, log->draws->len);
    log_unref(log);
  }
  return timeline->log->draws;
}

static gboolean log_holds(const DrawLog *log, guint number, PlyDraw draw) {
  return number < log->draws->len &&
         memcmp(&g_array_index(log->draws, PlyDraw, number), &draw, sizeof draw) == 0;
}

static void script_from(DrawLog *log, guint number, PlyMatch *match) {
  g_autoptr(GBytes) script =
      number < log->draws->len
          ? g_bytes_new_with_free_func(&g_array_index(log->draws, PlyDraw, number),
                                       (log->draws->len - number) * sizeof(PlyDraw), log_unref,
                                       log_ref(log))
          : g_bytes_new(NULL, 0);
  ply_match_set_coming(match, script);
}

static void log_draw(PlyTimeline *timeline, PlyDraw draw) {
  guint number = timeline->n_drawn++;
  if (log_holds(timeline->log, number, draw))
    return;
  GArray *draws = edit_log(timeline);
  g_array_set_size(draws, MAX(draws->len, number + 1));
  g_array_index(draws, PlyDraw, number) = draw;
}

static void log_coming(PlyTimeline *timeline) {
  g_autoptr(GBytes) coming = ply_chance_coming(&timeline->end->chance);
  GArray *draws = g_array_set_size(edit_log(timeline), timeline->n_drawn);
  g_array_append_vals(draws, g_bytes_get_data(coming, NULL),
                      g_bytes_get_size(coming) / sizeof(PlyDraw));
}

static PlySegment *segment_at(const PlyTimeline *timeline, guint index) {
  return g_ptr_array_index(timeline->segments, index);
}

/* The last segment that begins no later than `tick`. */
static guint find_segment(const PlyTimeline *timeline, guint32 tick) {
  guint low = 0;
  guint high = timeline->segments->len - 1;
  while (low < high) {
    guint middle = (low + high + 1) / 2;
    if (segment_at(timeline, middle)->first <= tick)
      low = middle;
    else
      high = middle - 1;
  }
  return low;
}

static PlySegment *edit_last_segment(PlyTimeline *timeline) {
  guint last = timeline->segments->len - 1;
  PlySegment *segment = segment_at(timeline, last);
  if (ply_segment_is_shared(segment)) {
    timeline->segments->pdata[last] = ply_segment_until(segment, ply_timeline_last(timeline));
    ply_segment_unref(segment);
  }
  return segment_at(timeline, last);
}

static void count_output(PlyTimeline *timeline, const PlySegment *segment) {
  timeline->output_bytes += segment->output_bytes;
  timeline->n_outputs += ply_segment_count_outputs(segment);
}

/* Keeps as much as a file can hold, so that memory does not grow with what bots say. */
static void trim_output(PlyTimeline *timeline) {
  while (timeline->output_bytes > PLY_MAX_FILE_BYTES || timeline->n_outputs > PLY_MAX_FILE_LINES) {
    PlySegment *oldest = segment_at(timeline, timeline->n_trimmed);
    timeline->output_bytes -= oldest->output_bytes;
    timeline->n_outputs -= ply_segment_count_outputs(oldest);
    timeline->segments->pdata[timeline->n_trimmed++] = ply_segment_without_output(oldest);
    ply_segment_unref(oldest);
  }
}

static void take_keyframe(PlyTimeline *timeline) {
  guint count = timeline->segments->len;
  if (count > 0 && segment_at(timeline, count - 1)->first == ply_timeline_last(timeline))
    g_ptr_array_remove_index(timeline->segments, count - 1);
  else if (count > 0)
    count_output(timeline, segment_at(timeline, count - 1));
  g_ptr_array_add(timeline->segments, ply_segment_new(timeline->end, timeline->n_drawn));
  trim_output(timeline);
}

static PlyFailure *failure_at(const PlyTimeline *timeline, guint index) {
  return &g_array_index(timeline->failures, PlyFailure, index);
}

static void clear_failure(gpointer failure) {
  g_ref_string_release(((PlyFailure *)failure)->message);
}

static void copy_failures(const PlyTimeline *timeline, PlyTimeline *fork) {
  for (guint i = 0; i < timeline->failures->len; i++) {
    PlyFailure failure = *failure_at(timeline, i);
    if (failure.tick > ply_timeline_last(fork))
      return;
    g_ref_string_acquire(failure.message);
    g_array_append_val(fork->failures, failure);
  }
}

static void clear_seating(gpointer seating) {
  ply_player_unref(((PlySeating *)seating)->player);
}

static void add_seating(PlyTimeline *timeline, PlySeating seating) {
  ply_player_ref(seating.player);
  g_array_append_val(timeline->seatings, seating);
}

/* Takes `end` and `log`. */
static PlyTimeline *timeline_alloc(PlyMatch *end, DrawLog *log) {
  PlyTimeline *timeline = g_new0(PlyTimeline, 1);
  timeline->segments = g_ptr_array_new_with_free_func((GDestroyNotify)ply_segment_unref);
  timeline->seatings = ply_array_new(sizeof(PlySeating), clear_seating);
  timeline->failures = ply_array_new(sizeof(PlyFailure), clear_failure);
  timeline->log = log;
  timeline->end = end;
  return timeline;
}

PlyTimeline *ply_timeline_new(const PlyMatch *start) {
  PlyTimeline *timeline = timeline_alloc(ply_match_copy(start), log_new(NULL, 0));
  log_coming(timeline);
  take_keyframe(timeline);
  for (int seat = 0; seat < start->state->n_players; seat++)
    add_seating(timeline, (PlySeating){start->state->tick, seat, start->players[seat]});
  return timeline;
}

PlyTimeline *ply_timeline_fork(const PlyTimeline *timeline, guint32 tick) {
  PlyTimeline *fork = timeline_alloc(ply_timeline_seek(timeline, tick), log_ref(timeline->log));
  tick = ply_timeline_last(fork);

  guint last = find_segment(timeline, tick);
  for (guint i = 0; i < last; i++) {
    g_ptr_array_add(fork->segments, ply_segment_ref(segment_at(timeline, i)));
    count_output(fork, segment_at(timeline, i));
  }
  fork->n_trimmed = MIN(timeline->n_trimmed, last);
  copy_failures(timeline, fork);
  PlySegment *segment = segment_at(timeline, last);
  gboolean is_whole = tick == ply_timeline_last(timeline);
  g_ptr_array_add(fork->segments,
                  is_whole ? ply_segment_ref(segment) : ply_segment_until(segment, tick));
  fork->n_drawn = ply_segment_count_draws(segment, tick);

  for (guint i = 0; i < timeline->seatings->len; i++)
    if (g_array_index(timeline->seatings, PlySeating, i).from <= tick)
      add_seating(fork, g_array_index(timeline->seatings, PlySeating, i));
  return fork;
}

PlyTimeline *ply_timeline_copy(const PlyTimeline *timeline) {
  return ply_timeline_fork(timeline, ply_timeline_last(timeline));
}

void ply_timeline_free(PlyTimeline *timeline) {
  if (!timeline)
    return;
  g_ptr_array_unref(timeline->segments);
  g_array_unref(timeline->seatings);
  g_array_unref(timeline->failures);
  log_unref(timeline->log);
  ply_match_free(timeline->end);
  g_free(timeline);
}

guint32 ply_timeline_first(const PlyTimeline *timeline) {
  return segment_at(timeline, 0)->first;
}

guint32 ply_timeline_last(const PlyTimeline *timeline) {
  return timeline->end->state->tick;
}

const PlyMatch *ply_timeline_end(const PlyTimeline *timeline) {
  return timeline->end;
}

const GArray *ply_timeline_seatings(const PlyTimeline *timeline) {
  return timeline->seatings;
}

gboolean ply_timeline_is_trimmed(const PlyTimeline *timeline) {
  return timeline->n_trimmed > 0;
}

const GArray *ply_timeline_failures(const PlyTimeline *timeline) {
  return timeline->failures;
}

const PlyFailure *ply_timeline_find_failure(const PlyTimeline *timeline, guint32 tick, int seat) {
  const PlyFailure *found = NULL;
  for (guint i = timeline->failures->len; i-- > 0 && failure_at(timeline, i)->tick >= tick;) {
    const PlyFailure *failure = failure_at(timeline, i);
    if (failure->tick == tick && (seat == PLY_NO_SEAT || failure->seat == seat) &&
        (!found || failure->stands))
      found = failure;
  }
  return found;
}

void ply_timeline_add_failure(PlyTimeline *timeline, int seat, const char *message) {
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  PlyFailure failure = {ply_timeline_last(timeline), seat, g_ref_string_new(valid), TRUE};
  const PlyFailure *former = ply_timeline_find_failure(timeline, failure.tick, seat);
  if (former || timeline->failures->len == PLY_MAX_FAILURES)
    g_array_remove_index(timeline->failures,
                         former ? (guint)(former - failure_at(timeline, 0)) : 0);
  g_array_append_val(timeline->failures, failure);
}

gboolean ply_timeline_note_failure(PlyTimeline *timeline, int seat, const GError *error) {
  const PlyPlayer *player = timeline->end->players[seat];
  gboolean is_failure = player->agent->is_external && player->data &&
                        g_error_matches(error, PLY_ERROR, PLY_ERROR_AGENT);
  if (is_failure)
    ply_timeline_add_failure(timeline, seat, error->message);
  return is_failure;
}

void ply_timeline_excuse(PlyTimeline *timeline, int seat) {
  guint32 now = ply_timeline_last(timeline);
  for (guint i = timeline->failures->len; i-- > 0 && failure_at(timeline, i)->tick == now;)
    if (seat == PLY_NO_SEAT || failure_at(timeline, i)->seat == seat)
      failure_at(timeline, i)->stands = FALSE;
}

static void replay_tick(const PlyTimeline *timeline, const PlySegment *segment, PlyMatch *at) {
  PlyTick tick;
  int number = ply_segment_get_tick(segment, at, &tick);
  /* `at` may have been taken before this draw was made. */
  PlyDraw next;
  if (number >= 0 &&
      !(ply_chance_scripted(&at->chance, &next) && log_holds(timeline->log, number, next)))
    script_from(timeline->log, number, at);
  ply_match_apply(at, &tick);
}

PlyMatch *ply_timeline_seek(const PlyTimeline *timeline, guint32 tick) {
  if (tick >= ply_timeline_last(timeline))
    return ply_match_copy(timeline->end);
  const PlySegment *segment = segment_at(timeline, find_segment(timeline, tick));
  PlyMatch *match = ply_match_copy(segment->keyframe);
  script_from(timeline->log, segment->first_draw, match);
  while (match->state->tick < tick)
    replay_tick(timeline, segment, match);
  return match;
}

static gboolean has_tick(const PlyTimeline *timeline, guint32 tick) {
  return tick >= ply_timeline_first(timeline) && tick < ply_timeline_last(timeline);
}

gboolean ply_timeline_get_turn(const PlyTimeline *timeline, const PlyMatch *at, int seat,
                               PlyTurn *turn) {
  if (!has_tick(timeline, at->state->tick) || !ply_state_is_playing(at->state, seat))
    return FALSE;
  PlyTick tick;
  ply_segment_get_tick(segment_at(timeline, find_segment(timeline, at->state->tick)), at, &tick);
  *turn = tick.turns[seat];
  return turn->move != PLY_NO_MOVE;
}

static void adopt_keyframe(PlyMatch *at, const PlyMatch *keyframe) {
  at->chance.seed = keyframe->chance.seed;
  for (int seat = 0; seat < at->state->n_players; seat++) {
    if (at->players[seat] != keyframe->players[seat])
      ply_match_set_player(at, seat, keyframe->players[seat]);
    at->memory[seat] = keyframe->memory[seat];
  }
}

gboolean ply_timeline_replay(const PlyTimeline *timeline, PlyMatch *at) {
  if (!has_tick(timeline, at->state->tick))
    return FALSE;
  guint index = find_segment(timeline, at->state->tick);
  const PlySegment *segment = segment_at(timeline, index);
  if (segment->first == at->state->tick)
    adopt_keyframe(at, segment->keyframe);
  replay_tick(timeline, segment, at);
  if (index + 1 < timeline->segments->len &&
      segment_at(timeline, index + 1)->first == at->state->tick)
    adopt_keyframe(at, segment_at(timeline, index + 1)->keyframe);
  return TRUE;
}

void ply_timeline_append(PlyTimeline *timeline, const PlyTick *tick) {
  PlyMatch *end = timeline->end;
  g_return_if_fail(!ply_state_is_over(end->state));

  ply_timeline_excuse(timeline, PLY_NO_SEAT);
  PlySegment *segment = edit_last_segment(timeline);
  guint used = end->chance.used;
  ply_segment_add_tick(segment, end, tick);
  ply_match_apply(end, tick);
  if (end->chance.used != used) {
    ply_segment_add_draw(segment, timeline->n_drawn);
    log_draw(timeline, end->chance.last);
  }
  if (ply_segment_is_full(segment))
    take_keyframe(timeline);
}

gboolean ply_timeline_decide(PlyTimeline *timeline, guint settled, GCancellable *cancellable,
                             PlyTick *tick, GError **error) {
  GError *failure = NULL;
  if (ply_match_decide_all(timeline->end, settled, cancellable, tick, &failure))
    return TRUE;
  int seat = 0;
  while (tick->turns[seat].move != PLY_NO_MOVE || !ply_state_is_playing(timeline->end->state, seat))
    seat++;
  ply_timeline_note_failure(timeline, seat, failure);
  return ply_fail_with(error, failure);
}

gboolean ply_timeline_finish(PlyTimeline *timeline, GCancellable *cancellable, GError **error) {
  gboolean is_clean = TRUE;
  for (int seat = 0; seat < timeline->end->state->n_players; seat++) {
    GError *failure = NULL;
    if (ply_match_finish(timeline->end, seat, cancellable, &failure))
      continue;
    ply_timeline_note_failure(timeline, seat, failure);
    g_propagate_error(is_clean ? error : NULL, failure);
    is_clean = FALSE;
  }
  return is_clean;
}

gboolean ply_timeline_play(PlyTimeline *timeline, GCancellable *cancellable, GError **error) {
  if (ply_state_is_over(timeline->end->state))
    return ply_fail(error, _("the game is over"));
  if (ply_timeline_last(timeline) >= PLY_MAX_TICKS)
    return ply_fail_as(error, PLY_ERROR_LIMIT, _("a game cannot go past tick %d"), PLY_MAX_TICKS);
  g_auto(PlyTick) tick = {0};
  if (!ply_timeline_decide(timeline, 0, cancellable, &tick, error))
    return FALSE;
  ply_timeline_append(timeline, &tick);
  return TRUE;
}

/* A seat keeps one seating a tick, and none that changes nothing. */
static void reseat(PlyTimeline *timeline, int seat, PlyPlayer *player) {
  guint32 now = ply_timeline_last(timeline);
  for (guint i = timeline->seatings->len; i-- > 0;) {
    const PlySeating *seating = &g_array_index(timeline->seatings, PlySeating, i);
    if (seating->seat != seat)
      continue;
    if (seating->from == now)
      g_array_remove_index(timeline->seatings, i);
    else if (ply_player_equal(seating->player, player))
      return;
    else
      break;
  }
  add_seating(timeline, (PlySeating){now, seat, player});
}

void ply_timeline_set_player(PlyTimeline *timeline, int seat, PlyPlayer *player) {
  if (ply_player_equal(timeline->end->players[seat], player))
    return;
  ply_match_set_player(timeline->end, seat, player);
  ply_timeline_excuse(timeline, seat);
  reseat(timeline, seat, player);
  take_keyframe(timeline);
}

void ply_timeline_set_memory(PlyTimeline *timeline, int seat, const PlyMemory *memory) {
  timeline->end->memory[seat] = *memory;
  take_keyframe(timeline);
}

void ply_timeline_set_seed(PlyTimeline *timeline, guint64 seed) {
  if (timeline->end->chance.seed == seed)
    return;
  timeline->end->chance.seed = seed;
  take_keyframe(timeline);
}

void ply_timeline_set_coming(PlyTimeline *timeline, GBytes *draws) {
  ply_match_set_coming(timeline->end, draws);
  log_coming(timeline);
}
