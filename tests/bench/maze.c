/* Each search on standard mazes, against the same on mazes of ten times the cells. */
#include "support/support.h"

#define MAX_RATIO 13.0
#define FIRST_SEED 5001
#define N_SEEDS 20

typedef struct {
  PlyMatch *matches[N_SEEDS];
  guint64 nodes;
} Mazes;

static void search_all(gpointer data) {
  Mazes *mazes = data;
  mazes->nodes = 0;
  for (int i = 0; i < N_SEEDS; i++) {
    g_auto(PlyDecision) decision = {0};
    ply_match_decide_move(mazes->matches[i], 0, NULL, &decision, NULL);
    mazes->nodes += decision.nodes;
  }
}

static double measure(const char *agent, int side, double *nodes) {
  Mazes mazes;
  for (int i = 0; i < N_SEEDS; i++) {
    g_autofree char *text = g_strdup_printf("game: maze\nsize: %dx%d\nseed: %d\nplayer 1: %s", side,
                                            side, FIRST_SEED + i, agent);
    mazes.matches[i] = ply_test_match(text);
  }
  double seconds = ply_bench_seconds(search_all, &mazes);
  for (int i = 0; i < N_SEEDS; i++)
    ply_match_free(mazes.matches[i]);
  *nodes = (double)mazes.nodes;
  return seconds;
}

static gboolean compare(const char *agent, int small, int large) {
  double few, many;
  double quick = measure(agent, small, &few), slow = measure(agent, large, &many);
  g_print("%-13s %3d² to %3d²: %5.1f times the time (at most %.0f), %5.1f times the cells taken\n",
          agent, small, large, slow / quick, MAX_RATIO, many / few);
  return slow / quick <= MAX_RATIO;
}

int main(int argc, char **argv) {
  static const char *const agents[] = {"dfs", "bfs", "uniform-cost", "greedy", "a-star"};
  gboolean is_met = TRUE;
  ply_test_init(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(agents); i++)
    is_met &= compare(agents[i], 51, 161) & compare(agents[i], 161, 509);
  return !is_met;
}
