#include "lab/blame/forecast.h"

#include <math.h>

/* A long game shares this many ticks' nodes among all of its ticks. */
#define FULL_TICKS 600
/* Where a player is proven lost, little is left to find out. */
#define LOST_DIVISOR 20
/* A blunder is worth a try at a proof. */
#define PROOF_DIVISOR 4
/* So many suspect ticks are estimated again, with so many times the nodes. */
#define N_SUSPECTS 4
#define SUSPECT_FACTOR 8
#define LEAST_SUSPICION (PLY_BLUNDER_COST / 2)
/* A little under a draw, as an even position may be. */
#define SEEMS_TO_SAVE 0.4

/* One player at one tick. */
typedef struct {
  float points, by_move[PLY_N_MOVES];
  guint8 played; /* PlyMove */
  guint8 is_done;
  guint16 depth;
  guint64 nodes; /* that its tick was given */
  PlyBlunder *blunder;
} ForecastEntry;

struct PlyForecast {
  GMutex mutex;
  guint32 first, last;
  int n_players;
  guint32 lost_from[PLY_MAX_PLAYERS];
  guint n_suspects;       /* that were estimated again */
  ForecastEntry *entries; /* by tick, then seat */
};

static ForecastEntry *entry_at(const PlyForecast *forecast, guint32 tick, int seat) {
  return &forecast->entries[(gsize)(tick - forecast->first) * forecast->n_players + seat];
}

static void forget_from(PlyForecast *forecast, guint32 tick) {
  for (ForecastEntry *entry = entry_at(forecast, tick, 0);
       entry < entry_at(forecast, forecast->last + 1, 0); entry++) {
    g_clear_pointer(&entry->blunder, ply_blunder_unref);
    *entry = (ForecastEntry){NAN, {NAN, NAN, NAN, NAN, NAN}, PLY_NO_MOVE};
  }
}

PlyForecast *ply_forecast_new(const PlyTimeline *timeline) {
  PlyForecast *forecast = g_atomic_rc_box_new0(PlyForecast);
  g_mutex_init(&forecast->mutex);
  forecast->first = ply_timeline_first(timeline);
  forecast->last = ply_timeline_last(timeline);
  forecast->n_players = ply_timeline_end(timeline)->state->n_players;
  forecast->entries =
      g_new0(ForecastEntry, (gsize)(forecast->last - forecast->first + 1) * forecast->n_players);
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    forecast->lost_from[seat] = G_MAXUINT32;
  forget_from(forecast, forecast->first);
  return forecast;
}

PlyForecast *ply_forecast_ref(PlyForecast *forecast) {
  return g_atomic_rc_box_acquire(forecast);
}

static void clear_forecast(gpointer data) {
  PlyForecast *forecast = data;
  forget_from(forecast, forecast->first);
  g_free(forecast->entries);
  g_mutex_clear(&forecast->mutex);
}

void ply_forecast_unref(PlyForecast *forecast) {
  g_atomic_rc_box_release_full(forecast, clear_forecast);
}

/* Reading */

static ForecastEntry read_entry(PlyForecast *forecast, guint32 tick, int seat) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&forecast->mutex);
  if (tick < forecast->first || tick > forecast->last || seat >= forecast->n_players)
    return (ForecastEntry){NAN, {NAN, NAN, NAN, NAN, NAN}, PLY_NO_MOVE};
  return *entry_at(forecast, tick, seat);
}

double ply_forecast_points(PlyForecast *forecast, guint32 tick, int seat) {
  return read_entry(forecast, tick, seat).points;
}

double ply_forecast_move_points(PlyForecast *forecast, guint32 tick, int seat, PlyMove move) {
  return read_entry(forecast, tick, seat).by_move[move];
}

double ply_forecast_most_from(PlyForecast *forecast, guint32 tick, int seat) {
  double most = NAN;
  for (tick = MAX(tick, forecast->first); tick <= forecast->last; tick++)
    most = fmax(most, ply_forecast_points(forecast, tick, seat));
  return most;
}

PlyRuling ply_forecast_ruling(PlyForecast *forecast, guint32 tick, int seat, PlyMove move) {
  ForecastEntry entry = read_entry(forecast, tick, seat);
  if (isnan(entry.by_move[move]) || entry.depth == 0)
    return (PlyRuling){PLY_UNKNOWN};
  return (PlyRuling){entry.by_move[move] >= SEEMS_TO_SAVE ? PLY_SAVES : PLY_LOSES, FALSE,
                     entry.depth};
}

/* Of two that cost the same, the later was the last chance. */
static int compare_blunders(gconstpointer first, gconstpointer second) {
  const PlyBlunder *a = *(const PlyBlunder *const *)first, *b = *(const PlyBlunder *const *)second;
  if (ply_blunder_cost(a) != ply_blunder_cost(b))
    return ply_blunder_cost(a) < ply_blunder_cost(b) ? 1 : -1;
  return ply_blunder_tick(a) < ply_blunder_tick(b) ? 1 : -1;
}

GPtrArray *ply_forecast_list_blunders(PlyForecast *forecast, int seat) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&forecast->mutex);
  GPtrArray *blunders = g_ptr_array_new_with_free_func((GDestroyNotify)ply_blunder_unref);
  for (guint32 tick = forecast->first; tick <= forecast->last; tick++)
    if (entry_at(forecast, tick, seat)->blunder != NULL)
      g_ptr_array_add(blunders, ply_blunder_ref(entry_at(forecast, tick, seat)->blunder));
  g_ptr_array_sort(blunders, compare_blunders);
  return blunders;
}

PlyBlunder *ply_forecast_get_blunder(PlyForecast *forecast, guint32 tick, int seat) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&forecast->mutex);
  PlyBlunder *blunder = entry_at(forecast, tick, seat)->blunder;
  return blunder != NULL ? ply_blunder_ref(blunder) : NULL;
}

guint32 ply_forecast_find_costliest(PlyForecast *forecast, int seat) {
  guint32 costliest = forecast->last;
  double most = 0;
  for (guint32 tick = forecast->first; tick < forecast->last; tick++) {
    ForecastEntry entry = read_entry(forecast, tick, seat);
    if (entry.played != PLY_NO_MOVE && entry.points - entry.by_move[entry.played] > most) {
      most = entry.points - entry.by_move[entry.played];
      costliest = tick;
    }
  }
  return costliest;
}

/* Proofs */

void ply_forecast_set_lost(PlyForecast *forecast, int seat, guint32 tick) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&forecast->mutex);
  if (tick >= forecast->lost_from[seat] || tick > forecast->last)
    return;
  forecast->lost_from[seat] = tick;
  forget_from(forecast, tick);
}

void ply_forecast_add_blunder(PlyForecast *forecast, PlyBlunder *blunder) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&forecast->mutex);
  ForecastEntry *entry = entry_at(forecast, ply_blunder_tick(blunder), blunder->seat);
  g_clear_pointer(&entry->blunder, ply_blunder_unref);
  entry->blunder = ply_blunder_ref(blunder);
  if (forecast->n_players == 2)
    entry_at(forecast, ply_blunder_tick(blunder), !blunder->seat)->points =
        1 - (float)blunder->before;
  entry->points = (float)blunder->before;
  entry->by_move[blunder->played] = (float)blunder->after;
  entry->by_move[ply_judgement_best(&blunder->judgement, blunder->seat)] = entry->points;
}

/* What a lost player was thought to have goes to the others. */
static void give_up(PlyEstimates *estimates, const PlyState *state, int loser) {
  double left = 0;
  for (int seat = 0; seat < state->n_players; seat++)
    left += seat != loser ? ply_estimate_best(&estimates->seats[seat], 0) : 0;
  for (int seat = 0; seat < state->n_players; seat++)
    for (PlyMove move = 0; move < PLY_N_MOVES; move++)
      if (seat == loser && ply_moves_have(ply_state_options(state, seat), move))
        estimates->seats[seat].points[move] = 0;
      else if (left > 0)
        estimates->seats[seat].points[move] /= left;
}

/* Filling */

static double final_points(const PlyState *state, int seat) {
  PlyOutcome outcome = state->players[seat].outcome;
  if (outcome == PLY_DRAWN || (outcome == PLY_STALLED && state->n_players > 1))
    return 0.5;
  return outcome == PLY_WON;
}

static ForecastEntry make_entry(const PlyTimeline *timeline, const PlyMatch *match, int seat,
                                const PlyEstimate *estimate, guint64 nodes) {
  const PlyState *state = match->state;
  ForecastEntry entry = {.played = PLY_NO_MOVE,
                         .is_done = TRUE,
                         .depth = MIN(estimate->depth, G_MAXUINT16),
                         .nodes = nodes};
  PlyTurn turn;
  entry.points = (float)(ply_state_is_playing(state, seat)
                             ? ply_estimate_best(estimate, ply_state_options(state, seat))
                             : final_points(state, seat));
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    entry.by_move[move] = (float)estimate->points[move];
  if (ply_timeline_get_turn(timeline, match, seat, &turn))
    entry.played = turn.move;
  return entry;
}

static void put_entry(PlyForecast *forecast, guint32 tick, int seat, ForecastEntry entry) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&forecast->mutex);
  ForecastEntry *old = entry_at(forecast, tick, seat);
  g_clear_pointer(&old->blunder, ply_blunder_unref);
  *old = entry;
}

static PlyEstimates estimate(const PlyForecast *forecast, const PlyState *state, guint64 nodes,
                             GCancellable *cancellable) {
  int loser = PLY_NO_SEAT;
  for (int seat = 0; seat < state->n_players; seat++)
    if (state->tick >= forecast->lost_from[seat] && ply_state_is_playing(state, seat))
      loser = seat;
  gboolean is_settled = loser != PLY_NO_SEAT && state->n_players <= 2;
  PlyEffort effort = {0, is_settled ? nodes / LOST_DIVISOR : nodes, cancellable};
  PlyEstimates estimates = ply_state_estimate(state, &effort);
  if (loser != PLY_NO_SEAT && !ply_has_several_opponents(state))
    give_up(&estimates, state, loser);
  return estimates;
}

PlyBlunder *ply_forecast_judge_again(PlyForecast *forecast, PlyPlayedMove move) {
  const PlyState *state = move.match->state;
  g_auto(PlyEstimates) estimates = estimate(
      forecast, state, read_entry(forecast, state->tick, 0).nodes, move.effort.cancellable);
  return ply_blunder_from_estimate(move, &estimates.seats[move.seat]);
}

static void estimate_tick(PlyForecast *forecast, const PlyTimeline *timeline, const PlyMatch *match,
                          guint64 nodes, GCancellable *cancellable) {
  const PlyState *state = match->state;
  g_auto(PlyEstimates) estimates = estimate(forecast, state, nodes, cancellable);
  for (int seat = 0; seat < state->n_players; seat++)
    put_entry(forecast, state->tick, seat,
              make_entry(timeline, match, seat, &estimates.seats[seat], nodes));
  for (int seat = 0; seat < state->n_players; seat++) {
    PlyPlayedMove move = {match,
                          seat,
                          read_entry(forecast, state->tick, seat).played,
                          timeline,
                          PLY_BLUNDER_COST,
                          {0, nodes / PROOF_DIVISOR, cancellable}};
    g_autoptr(PlyBlunder) blunder =
        move.played != PLY_NO_MOVE ? ply_blunder_from_estimate(move, &estimates.seats[seat]) : NULL;
    if (blunder != NULL)
      ply_forecast_add_blunder(forecast, blunder);
  }
  /* An estimate that was cut short is made again by the next who fills the forecast. */
  if (g_cancellable_is_cancelled(cancellable)) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&forecast->mutex);
    forget_from(forecast, state->tick);
  }
}

/* What the move played seemed to cost, then or a tick later, when the search saw further. */
static double suspect(PlyForecast *forecast, guint32 tick, int seat, guint64 nodes) {
  ForecastEntry entry = read_entry(forecast, tick, seat);
  if (entry.played == PLY_NO_MOVE || entry.nodes > nodes || entry.depth == 0 ||
      (entry.blunder != NULL && entry.blunder->is_proven))
    return 0;
  return entry.points -
         fmin(entry.by_move[entry.played], ply_forecast_points(forecast, tick + 1, seat));
}

static gboolean find_suspect(PlyForecast *forecast, guint64 nodes, guint32 *found) {
  double most = LEAST_SUSPICION;
  for (guint32 tick = forecast->first; tick < forecast->last; tick++) {
    for (int seat = 0; seat < forecast->n_players; seat++) {
      double suspicion = suspect(forecast, tick, seat, nodes);
      if (suspicion > most) {
        most = suspicion;
        *found = tick;
      }
    }
  }
  return most > LEAST_SUSPICION;
}

void ply_forecast_fill(PlyForecast *forecast, const PlyTimeline *timeline,
                       const PlyBlameOptions *options) {
  guint32 n_ticks = forecast->last - forecast->first + 1, tick = forecast->first;
  guint64 nodes = PLY_TICK_NODES(options->budget) * MIN(n_ticks, FULL_TICKS) / n_ticks;
  guint64 total = n_ticks + N_SUSPECTS * SUSPECT_FACTOR;
  g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, tick);
  for (; tick <= forecast->last && !g_cancellable_is_cancelled(options->cancellable); tick++) {
    if (!read_entry(forecast, tick, 0).is_done)
      estimate_tick(forecast, timeline, match, nodes, options->cancellable);
    ply_progress_report(options->progress, tick - forecast->first + 1, total);
    ply_timeline_replay(timeline, match);
  }
  while (forecast->n_suspects < N_SUSPECTS && !g_cancellable_is_cancelled(options->cancellable) &&
         find_suspect(forecast, nodes, &tick)) {
    g_autoptr(PlyMatch) suspected = ply_timeline_seek(timeline, tick);
    estimate_tick(forecast, timeline, suspected, nodes * SUSPECT_FACTOR, options->cancellable);
    ply_progress_report(options->progress, n_ticks + ++forecast->n_suspects * SUSPECT_FACTOR,
                        total);
  }
}
