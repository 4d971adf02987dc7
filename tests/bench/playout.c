/* What drawing its moves adds to a playout: the same games are played by ply_playout_run(), and
 * again from a list of their moves by ply_state_advance() alone. */
#include "games/common/mcts/playout.h"
#include "support/support.h"

#include <stdio.h>

/* Too many for the processor to learn their branches. */
#define LEAST_TICKS 200000

typedef struct {
  PlyGameNode root;
  PlyState *state;
  PlyPlayoutPolicy policy;
  guint64 seed;
  GArray *lengths; /* int, by playout */
  GArray *moves;   /* PlyMove, for each seat of each tick */
} Games;

static void note_moves(const PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], gpointer list) {
  g_array_append_vals(list, moves, state->n_players);
}

static void record(Games *games) {
  PlyPlayout playout = {games->policy, &(PlyRng){games->seed}, note_moves, games->moves};
  for (int ticks = 0; ticks < LEAST_TICKS;) {
    int length = ply_playout_run(&playout, &games->root, games->state);
    g_array_append_val(games->lengths, length);
    ticks += length;
  }
}

static void play_out(gpointer data) {
  const Games *games = data;
  PlyPlayout playout = {games->policy, &(PlyRng){games->seed}};
  for (guint i = 0; i < games->lengths->len; i++)
    ply_playout_run(&playout, &games->root, games->state);
}

static void replay(gpointer data) {
  const Games *games = data;
  const PlyMove *moves = (const PlyMove *)(gpointer)games->moves->data;
  PlyState *state = games->state;
  for (guint i = 0; i < games->lengths->len; i++) {
    memcpy(state, games->root.state, state->size);
    for (int left = g_array_index(games->lengths, int, i); left > 0;
         left--, moves += state->n_players)
      ply_state_advance(state, moves, NULL);
  }
}

static void measure(const char *game, PlyPlayoutPolicy policy, guint64 seed) {
  g_autofree char *text = g_strdup_printf("game: %s\nseed: %" G_GUINT64_FORMAT "\n", game, seed);
  g_autoptr(PlyMatch) match = ply_test_match(text);
  g_autoptr(PlyState) state = ply_state_copy(match->state);
  g_autoptr(GArray) lengths = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(PlyMove));
  Games games = {
      ply_game_node_root(&(PlyRequest){match->state}), state, policy, seed, lengths, moves};
  record(&games);
  double ticks = (double)moves->len / state->n_players;
  double bare = ply_bench_seconds(replay, &games), drawn = ply_bench_seconds(play_out, &games);
  printf("%-5s %-6s %5.1f ticks a playout, %5.1f ns a tick, against %5.1f bare: %.2f times\n", game,
         policy == PLY_PLAYOUT_SAFE ? "safe" : "random", ticks / lengths->len, 1e9 * drawn / ticks,
         1e9 * bare / ticks, drawn / bare);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  guint64 seed = argc > 1 ? g_ascii_strtoull(argv[1], NULL, 10) : 7001;
  for (PlyPlayoutPolicy policy = PLY_PLAYOUT_RANDOM; policy <= PLY_PLAYOUT_SAFE; policy++) {
    measure("tron", policy, seed);
    measure("pong", policy, seed);
  }
  return 0;
}
