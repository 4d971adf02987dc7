/* How well the expert's expected points hold, in its games against itself on 11x11. */
#include "games/battlesnake/agents/expert/forecast.h"
#include "games/registry.h"
#include "support/support.h"

#include <math.h>

#define PLAYER "expert budget=2000"
#define FORECAST_NODES 10000
#define TICKS_APART 20
#define N_BANDS 5

static int n_games = 200, n_snakes = 2, first_seed = 1;
static const GOptionEntry entries[] = {
    {"games", 0, 0, G_OPTION_ARG_INT, &n_games, "How many to play (200)", "N"},
    {"snakes", 0, 0, G_OPTION_ARG_INT, &n_snakes, "In each (2)", "N"},
    {"seed", 0, 0, G_OPTION_ARG_INT, &first_seed, "That of the first game (1)", "N"},
    {0},
};

typedef struct {
  int seat;
  double score, points; /* of its best option; and those that it took in the end */
} Sample;

static void take_sample(const PlyState *state, int seat, GArray *samples) {
  g_auto(PlyBattleForecast) forecast = ply_battle_forecast(state, seat, FORECAST_NODES, NULL);
  Sample sample = {seat, NAN};
  for (int move = 0; move < PLY_N_MOVES; move++)
    sample.score = fmax(sample.score, forecast.scores[move]);
  if (!isnan(sample.score))
    g_array_append_val(samples, sample);
}

static void play_game(const PlySetup *setup, int seed, GArray *samples) {
  g_autoptr(PlyMatch) match = ply_match_new(ply_state_start(setup, seed, NULL), seed);
  guint first = samples->len;
  for (int seat = 0; seat < n_snakes; seat++)
    ply_test_seat(match, seat, PLAYER);
  for (; !ply_state_is_over(match->state); ply_test_play(match, TICKS_APART))
    for (int seat = 0; seat < n_snakes; seat++)
      if (ply_state_is_playing(match->state, seat))
        take_sample(match->state, seat, samples);
  for (guint i = first; i < samples->len; i++) {
    Sample *sample = &g_array_index(samples, Sample, i);
    PlyOutcome outcome = match->state->players[sample->seat].outcome;
    sample->points = outcome == PLY_WON ? 1 : outcome == PLY_DRAWN ? 0.5 : 0;
  }
}

/* The mean squared error, were every score multiplied by `factor`. */
static double measure_error(const GArray *samples, double factor) {
  double sum = 0;
  for (guint i = 0; i < samples->len; i++) {
    Sample sample = g_array_index(samples, Sample, i);
    sum += pow(ply_battle_expected_points(factor * sample.score) - sample.points, 2);
  }
  return sum / samples->len;
}

static void report_band(const GArray *samples, int band) {
  double count = 0, expected = 0, taken = 0;
  for (guint i = 0; i < samples->len; i++) {
    Sample sample = g_array_index(samples, Sample, i);
    double points = ply_battle_expected_points(sample.score);
    if (MIN((int)(points * N_BANDS), N_BANDS - 1) != band)
      continue;
    count++;
    expected += points;
    taken += sample.points;
  }
  g_print("%6.0f positions: expected %.2f, took %.2f\n", count, expected / count, taken / count);
}

static void report(const GArray *samples) {
  int best = 100;
  for (int band = 0; band < N_BANDS; band++)
    report_band(samples, band);
  for (int percent = 20; percent <= 200; percent += 5)
    if (measure_error(samples, percent / 100.0) < measure_error(samples, best / 100.0))
      best = percent;
  g_print("Mean squared error %.4f; at best %.4f, with the scores at %d%%\n",
          measure_error(samples, 1), measure_error(samples, best / 100.0), best);
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
  g_option_context_add_main_entries(context, entries, NULL);
  ply_games_register();
  PlySetup setup = ply_setup_defaults(&ply_battlesnake_game);
  gboolean is_parsed = g_option_context_parse(context, &argc, &argv, &error);
  setup.n_players = n_snakes;
  if (!is_parsed || !ply_setup_validate(&setup, &error)) {
    g_printerr("%s\n", error->message);
    return 2;
  }
  for (int i = 0; i < n_games; i++)
    play_game(&setup, first_seed + i, samples);
  report(samples);
  return 0;
}
