/* Each player's expected points at every tick of a recording, and the blunders that cost them.
 * One thread may fill a forecast while others read it, so it can be drawn as it grows. */
#pragma once

#include "base/progress.h"
#include "lab/blame/blunder.h"

#define PLY_BLAME_BUDGET 60000000
#define PLY_BLAME_MAX_BUDGET 2000000000

/* What one tick's estimate may use of a verdict's budget. */
#define PLY_TICK_NODES(budget) ((budget) / 50)

typedef struct PlyForecast PlyForecast;

/* How long work may go on, and who hears of it. */
typedef struct {
  guint64 budget;
  GCancellable *cancellable;
  PlyProgress progress;
  PlyForecast *forecast; /* the recording's, to be filled unless it is full; NULL for a new one */
} PlyBlameOptions;

/* An empty forecast. The game must have a judge. */
PlyForecast *ply_forecast_new(const PlyTimeline *timeline);
PlyForecast *ply_forecast_ref(PlyForecast *forecast);
void ply_forecast_unref(PlyForecast *forecast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyForecast, ply_forecast_unref)

static inline PlyForecast *ply_blame_options_forecast(const PlyBlameOptions *options,
                                                      const PlyTimeline *timeline) {
  return options->forecast != NULL ? ply_forecast_ref(options->forecast)
                                   : ply_forecast_new(timeline);
}

/* Estimates the ticks in order, and then the suspect ones more deeply. It stops if cancelled. */
void ply_forecast_fill(PlyForecast *forecast, const PlyTimeline *timeline,
                       const PlyBlameOptions *options);

/* From 0 to 1: a win is worth 1, and a draw ½. NAN where there is no estimate, or none yet. */
double ply_forecast_points(PlyForecast *forecast, guint32 tick, int seat);
double ply_forecast_move_points(PlyForecast *forecast, guint32 tick, int seat, PlyMove move);

/* The most that the player has at `tick` or at any later one. */
double ply_forecast_most_from(PlyForecast *forecast, guint32 tick, int seat);

/* Whether a move seems to save, by a search's estimate. */
PlyRuling ply_forecast_ruling(PlyForecast *forecast, guint32 tick, int seat, PlyMove move);

/* The player's PlyBlunders so far, the costliest first. */
GPtrArray *ply_forecast_list_blunders(PlyForecast *forecast, int seat);

/* NULL if that move was none. */
PlyBlunder *ply_forecast_get_blunder(PlyForecast *forecast, guint32 tick, int seat);

/* The tick of the player's costliest move, blunder or not. */
guint32 ply_forecast_find_costliest(PlyForecast *forecast, int seat);

/* Judges a move of the recording again, from the very estimates that gave its points. */
PlyBlunder *ply_forecast_judge_again(PlyForecast *forecast, PlyPlayedMove move);

/* Proofs overrule estimates: the player is lost from `tick` on; this blunder is to be listed. */
void ply_forecast_set_lost(PlyForecast *forecast, int seat, guint32 tick);
void ply_forecast_add_blunder(PlyForecast *forecast, PlyBlunder *blunder);
