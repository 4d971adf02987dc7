/* The arena on two cores against one, in wall time. It needs an idle machine. */
#include "lab/arena.h"
#include "lab/jobs.h"
#include "support/support.h"

#include <stdio.h>
#include <time.h>

#define ROUNDS 5

typedef struct {
  double wall, cpu;
} Times;

static void time_arena(const PlyScenario *scenario, int n_games, int n_jobs, Times *best) {
  PlyArenaPlan plan = {.boards = &(PlyArenaBoard){"board", scenario},
                       .n_boards = 1,
                       .n_games = n_games,
                       .n_jobs = n_jobs};
  g_autoptr(GTimer) timer = g_timer_new();
  clock_t began = clock();
  g_autoptr(PlyArena) arena = ply_arena_new(&plan, NULL);
  g_assert_true(ply_arena_run(arena, NULL, NULL));
  g_autoptr(PlyResults) results = ply_arena_results(arena);
  g_assert_cmpuint(results->games->len, ==, n_games);
  best->wall = MIN(best->wall, g_timer_elapsed(timer, NULL));
  best->cpu = MIN(best->cpu, (double)(clock() - began) / CLOCKS_PER_SEC);
}

static void compare(const char *name, const char *text, int n_games) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario(text);
  Times one = {G_MAXDOUBLE, G_MAXDOUBLE}, two = one;
  for (int round = 0; round < ROUNDS; round++) {
    time_arena(scenario, n_games, 1, &one);
    time_arena(scenario, n_games, 2, &two);
  }
  printf("%-12s %5d games: one job %.3f s, two jobs %.3f s: %.2f times as fast, for %.2f times "
         "the CPU\n",
         name, n_games, one.wall, two.wall, one.wall / two.wall, two.cpu / one.cpu);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  printf("Cores: %d. Target: 1.8 times as fast.\n", ply_jobs_count_cores());
  compare("Snake 5x5", "game: snake\nsize: 5x5\n", 1000);
  compare("Tron 25x25", "game: tron\n", 400);
  compare("Pong", "game: pong\n", 200);
  return 0;
}
