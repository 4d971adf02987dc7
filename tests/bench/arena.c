/* The arena on two cores against one, in wall time. It needs an idle machine. */
#include "lab/arena/arena.h"
#include "base/parallel.h"
#include "support/support.h"

#include <stdio.h>
#include <time.h>

#define ROUNDS 5

typedef struct {
  double wall, cpu;
} Times;

static void time_arena(const PlyScenario *scenario, int n_games, int n_jobs, Times *best) {
  g_autoptr(PlyArenaPlan) plan = ply_arena_plan_new();
  ply_arena_plan_add_board(plan, "board", ply_scenario_copy(scenario));
  plan->n_games = n_games;
  plan->n_jobs = n_jobs;
  g_autoptr(GTimer) timer = g_timer_new();
  clock_t began = clock();
  g_autoptr(PlyArena) arena = ply_arena_new(plan, NULL);
  g_assert_true(ply_arena_run(arena, NULL, NULL));
  g_autoptr(PlyResults) results = ply_arena_results(arena);
  g_assert_cmpuint(results->games->len, ==, n_games);
  Times times = {g_timer_elapsed(timer, NULL), (double)(clock() - began) / CLOCKS_PER_SEC};
  *best = (Times){MIN(best->wall, times.wall), MIN(best->cpu, times.cpu)};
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

static gpointer spin(gpointer data) {
  PlyRng rng = {1};
  volatile guint64 sum = 0;
  for (int i = 0; i < 100000000; i++)
    sum += ply_rng_next(&rng);
  return NULL;
}

/* Two threads that share nothing: the most that this machine gives just now. */
static double measure_ceiling(void) {
  double one = G_MAXDOUBLE, two = G_MAXDOUBLE;
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(GTimer) timer = g_timer_new();
    spin(NULL);
    spin(NULL);
    double alone = g_timer_elapsed(timer, NULL);
    GThread *helper = g_thread_new("spin", spin, NULL);
    spin(NULL);
    g_thread_join(helper);
    double together = g_timer_elapsed(timer, NULL) - alone;
    one = MIN(one, alone);
    two = MIN(two, together);
  }
  return one / two;
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  printf("Cores: %d. Bare arithmetic on two threads is %.2f times as fast. Target: 1.8.\n",
         ply_count_cores(), measure_ceiling());
  compare("Snake 5x5", "game: snake\nsize: 5x5\n", 1000);
  compare("Tron 25x25", "game: tron\n", 1000);
  compare("Pong", "game: pong\n", 200);
  return 0;
}
