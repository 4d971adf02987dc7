/* Seeking in a million-tick recording against a thousand-tick one, and the room that a tick takes
 * with each game's classic agent. */
#include "support/support.h"

#include <malloc.h>

#define MAX_RATIO 2.0
#define MAX_BYTES_A_TICK 32.0
#define PONG "game: pong\nrules: points=100000"

typedef struct {
  const PlyTimeline *timeline;
  PlyRng rng;
} Seeker;

static void seek_anywhere(gpointer data) {
  Seeker *seeker = data;
  guint32 tick = ply_rng_below(&seeker->rng, (int)ply_timeline_last(seeker->timeline));
  ply_match_free(ply_timeline_seek(seeker->timeline, tick));
}

static gsize bytes_in_use(void) {
  struct mallinfo2 info = mallinfo2();
  return info.uordblks + info.hblkhd;
}

/* Gives the bytes that each tick added. */
static double record(PlyTimeline *timeline, guint32 ticks) {
  gsize before = bytes_in_use();
  while (ply_timeline_last(timeline) < ticks && ply_timeline_play(timeline, NULL, NULL))
    ;
  return ((double)bytes_in_use() - (double)before) / ply_timeline_last(timeline);
}

static gboolean measure_room(const char *label, const char *text, guint32 ticks) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario(text);
  double bytes = record(ply_scenario_main_line(scenario), ticks);
  g_print("%-32s %8u ticks %6.1f bytes a tick (at most %.0f)\n", label,
          ply_timeline_last(ply_scenario_main_line(scenario)), bytes, MAX_BYTES_A_TICK);
  return bytes <= MAX_BYTES_A_TICK;
}

static double measure_seek(guint32 ticks) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario(PONG);
  Seeker seeker = {ply_scenario_main_line(scenario)};
  record(ply_scenario_main_line(scenario), ticks);
  g_assert_cmpuint(ply_timeline_last(seeker.timeline), ==, ticks);
  double seconds = ply_bench_seconds(seek_anywhere, &seeker);
  g_print("A seek among %7u ticks: %.2f microseconds\n", ticks, seconds * 1e6);
  return seconds;
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  gboolean is_small = measure_room("Pong", PONG, 1000000);
  is_small &= measure_room("Snake 32x32", "game: snake\nsize: 32x32", 20000);
  is_small &= measure_room("Snake 32x32, depth=auto",
                           "game: snake\nsize: 32x32\nplayer: lookahead depth=auto", 20000);
  is_small &= measure_room("Tron 100x100", "game: tron\nsize: 100x100", 20000);

  double thousand = measure_seek(1000);
  double ratio = measure_seek(1000000) / thousand;
  g_print("Ratio: %.2f (at most %.0f)\n", ratio, MAX_RATIO);
  return is_small && ratio <= MAX_RATIO ? 0 : 1;
}
