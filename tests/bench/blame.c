/* The share of losses that blame proves at its default budget, and what that costs. */
#include "lab/blame/blame.h"

#include "support/support.h"

#include <sys/resource.h>
#include <time.h>

static int compare_numbers(gconstpointer a, gconstpointer b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static PlyScenario *play(const char *setup, guint seed) {
  g_autofree char *text = g_strdup_printf("%sseed: %u\n", setup, seed);
  PlyScenario *scenario = ply_test_scenario(text);
  PlyTimeline *timeline = ply_scenario_main_line(scenario);
  while (!ply_state_is_over(ply_timeline_end(timeline)->state))
    g_assert_true(ply_timeline_play(timeline, NULL, NULL));
  return scenario;
}

static void measure(const char *name, const char *setup, guint n_games, guint64 budget) {
  g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
  guint proven = 0, blameless = 0, open_ticks = 0;
  for (guint seed = 1; times->len < n_games; seed++) {
    g_autoptr(PlyScenario) scenario = play(setup, seed);
    const PlyTimeline *timeline = ply_scenario_main_line(scenario);
    if (ply_timeline_end(timeline)->state->players[0].outcome != PLY_LOST)
      continue;
    clock_t began = clock();
    g_autoptr(PlyBlame) blame = ply_blame(timeline, 0, &(PlyBlameOptions){budget}, NULL);
    double ms = 1000.0 * (double)(clock() - began) / CLOCKS_PER_SEC;
    guint32 tick = blame->match->state->tick;
    g_array_append_val(times, ms);
    proven += ply_blame_is_proven(blame);
    blameless += blame->is_exact && blame->result != PLY_BLAME_MISTAKE;
    open_ticks += blame->is_exact ? 0 : blame->proven_from - tick;
    if (g_test_verbose())
      g_print("seed %u: %s at %u, depth %d, lost from %u, ends at %u, %.0f ms\n", seed,
              ply_blame_result_name(blame->result), tick, blame->depth, blame->proven_from,
              ply_timeline_last(timeline), ms);
  }
  g_array_sort(times, compare_numbers);
  g_print("%s, %u losses: %.1f%% proven mistakes, %.1f%% proven blameless; the others are proven "
          "lost %.1f ticks after their estimate; median %.2f ms of CPU, slowest %.0f ms\n",
          name, n_games, 100.0 * proven / n_games, 100.0 * blameless / n_games,
          (double)open_ticks / MAX(n_games - proven - blameless, 1),
          g_array_index(times, double, n_games / 2), g_array_index(times, double, n_games - 1));
}

/* bench-blame [--verbose] [GAMES [BUDGET]] */
int main(int argc, char **argv) {
  struct rusage usage;
  ply_test_init(&argc, &argv);
  guint n_games = argc > 1 ? MAX(g_ascii_strtoull(argv[1], NULL, 10), 1) : 200;
  guint64 budget = argc > 2 ? g_ascii_strtoull(argv[2], NULL, 10) : PLY_BLAME_BUDGET;
  measure("Snake 8x8, bfs", "game: snake\nplayer 1: bfs\n", n_games, budget);
  measure("Tron 15x15, flood-fill against voronoi",
          "game: tron\nsize: 15x15\nplayer 1: flood-fill\nplayer 2: voronoi\n", n_games, budget);
  measure("Tron 9x9, the same", "game: tron\nsize: 9x9\nplayer 1: flood-fill\nplayer 2: voronoi\n",
          (n_games + 3) / 4, budget);
  measure("Snake 5x5, bfs, solved too", "game: snake\nsize: 5x5\nplayer 1: bfs\n",
          (n_games + 3) / 4, budget);
  getrusage(RUSAGE_SELF, &usage);
  g_print("Peak memory: %ld MiB\n", usage.ru_maxrss / 1024);
  return 0;
}
