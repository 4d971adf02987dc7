/* The share of balls that `dead-zone` misses against `sparring`, for each size of zone. */
#include "games/pong/court.h"
#include "games/pong/pong.h"
#include "support/support.h"

#define BALLS 50000

typedef struct {
  int balls, misses, sparring_misses;
} BallCounts;

static void play_game(const char *player, guint64 seed, BallCounts *counts) {
  PlySetup setup = ply_setup_defaults(&ply_pong_game);
  g_autoptr(PlyMatch) match = ply_match_new(ply_state_start(&setup, seed, NULL), seed);

  ply_test_seat(match, 1, player);
  while (!ply_state_is_over(match->state) && counts->balls < BALLS) {
    ply_test_play(match, 1);
    PlyEvents events = match->state->players[1].events;

    counts->balls += (events & (PLY_EVENT_RETURN | PLY_EVENT_MISS)) != 0;
    counts->misses += (events & PLY_EVENT_MISS) != 0;
    counts->sparring_misses += (events & PLY_EVENT_POINT) != 0;
  }
}

int main(int argc, char **argv) {
  static const struct {
    const char *zone;
    int reference;
  } rows[] = {{"0", 0}, {"1/3", 16}, {"1/2", 25}, {"2/3", 37}, {"5/6", 58}};

  ply_test_init(&argc, &argv);
  g_print("%d balls for each zone\nzone  missed  reference  missed by sparring\n", BALLS);
  for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_autofree char *player = g_strconcat("dead-zone zone=", rows[i].zone, NULL);
    BallCounts counts = {0};

    for (guint64 seed = 1; counts.balls < BALLS; seed++)
      play_game(player, seed, &counts);
    g_print("%-4s  %5.1f%%  %8d%%  %18d\n", rows[i].zone, 100.0 * counts.misses / counts.balls,
            rows[i].reference, counts.sparring_misses);
  }
  return 0;
}
