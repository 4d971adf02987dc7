/* Bitboards beside the queue, on positions from the middle of games. */
#include "games/tron/tron.h"
#include "games/tron/agents/flood-fill/flood-fill.h"
#include "games/tron/agents/voronoi/voronoi.h"
#include "games/tron/bitboard.h"
#include "support/support.h"

/* Enough that the processor cannot learn their branches by heart. */
#define N_POSITIONS 200

typedef struct {
  PlyMatch *matches[N_POSITIONS];
  PlyDecision decisions[N_POSITIONS];
  PlyVoronoi *voronoi;
  gboolean has_avx2;
} Sample;

/* Two `voronoi` players, after a few random moves, once trails cover a quarter of the board. */
static PlyMatch *mid_game(int width, int height, int seed) {
  g_autofree char *text =
      g_strdup_printf("game: tron\nsize: %dx%d\nseed: %d\nplayer 1: random\nplayer 2: random\n",
                      width, height, seed);
  g_autoptr(PlyMatch) match = ply_test_match(text);
  ply_test_play(match, 4);
  ply_test_seat(match, 0, "voronoi");
  ply_test_seat(match, 1, "voronoi");
  ply_test_play(match, width * height / 8 - 4);
  return ply_state_is_over(match->state) ? NULL : g_steal_pointer(&match);
}

static void flood_by_queue(gpointer data) {
  Sample *sample = data;
  for (int i = 0; i < N_POSITIONS; i++)
    ply_flood_fill_by_queue(&(PlyRequest){sample->matches[i]->state}, &sample->decisions[i]);
}

static void flood_by_bits(gpointer data) {
  Sample *sample = data;
  for (int i = 0; i < N_POSITIONS; i++) {
    PlyRequest request = {sample->matches[i]->state};
    if (!ply_flood_fill_by_bits(&request, &sample->decisions[i]))
      ply_flood_fill_by_queue(&request, &sample->decisions[i]);
  }
}

static void count_by_queue(gpointer data) {
  Sample *sample = data;
  for (int i = 0; i < N_POSITIONS; i++)
    ply_tron_count_room(ply_grid_of(sample->matches[i]->state), 0);
}

/* The region that flood-fill enters, with the time that it takes to load the bitboard. */
static void count_by_bits(gpointer data) {
  Sample *sample = data;
  for (int i = 0; i < N_POSITIONS; i++) {
    const PlyGrid *grid = ply_grid_of(sample->matches[i]->state);
    int cell = ply_grid_target(grid, 0, sample->decisions[i].turn.move);
    PlyBitboard board;
    PlyBits region;
    (sample->has_avx2 ? ply_bitboard_load : ply_bitboard_load_portably)(&board, grid);
    board.max_rings = G_MAXINT;
    ply_bitboard_flood(&board, ply_bitboard_bit(&board, grid, cell), &region);
  }
}

static void voronoi_by_queue(gpointer data) {
  Sample *sample = data;
  for (int i = 0; i < N_POSITIONS; i++)
    ply_voronoi_search(sample->voronoi, ply_grid_of(sample->matches[i]->state), 0, PLY_DIRECTIONS);
}

static void voronoi_by_bits(gpointer data) {
  Sample *sample = data;
  for (int i = 0; i < N_POSITIONS; i++)
    ply_voronoi_search_fast(sample->voronoi, ply_grid_of(sample->matches[i]->state), 0,
                            PLY_DIRECTIONS);
}

static void compare(const char *what, Sample *sample, void (*queue)(gpointer),
                    void (*bits)(gpointer)) {
  double slow = ply_bench_seconds(queue, sample) * 1e6 / N_POSITIONS;
  double fast = ply_bench_seconds(bits, sample) * 1e6 / N_POSITIONS;
  g_print("  %-28s queue %7.2f us, bitboard %6.2f us: %5.1f times\n", what, slow, fast,
          slow / fast);
}

static void measure(int width, int height) {
  g_autofree Sample *sample = g_new0(Sample, 1);
  for (int i = 0, seed = 1; i < N_POSITIONS; seed++) {
    g_autoptr(PlyMatch) match = mid_game(width, height, seed);
    if (match == NULL || ply_state_safe_moves(match->state, 0) == 0)
      continue;
    ply_test_seat(match, 0, "flood-fill");
    sample->decisions[i] = ply_test_decide(match, 0);
    sample->matches[i++] = g_steal_pointer(&match);
  }
  sample->voronoi = ply_voronoi_new(ply_grid_of(sample->matches[0]->state));

  g_print("%dx%d\n", width, height);
  compare("flood-fill, every option", sample, flood_by_queue, flood_by_bits);
  compare("one count, portable", sample, count_by_queue, count_by_bits);
  sample->has_avx2 = TRUE;
  compare("one count, AVX2 if present", sample, count_by_queue, count_by_bits);
  compare("Voronoi score", sample, voronoi_by_queue, voronoi_by_bits);

  ply_voronoi_free(sample->voronoi);
  for (int i = 0; i < N_POSITIONS; i++)
    ply_match_free(sample->matches[i]);
}

static void decide_first_move(gpointer match) {
  g_auto(PlyDecision) decision = ply_test_decide(match, 0);
}

static double time_expert(int side) {
  g_autofree char *text = g_strdup_printf("game: tron\nsize: %dx%d\nplayer: expert\n", side, side);
  g_autoptr(PlyMatch) match = ply_test_match(text);
  return ply_bench_seconds(decide_first_move, match);
}

/* 64x64 is the largest board that fits bitboard.h. */
static void measure_expert(void) {
  static const int sides[] = {25, 65, 128, 256};
  double base = time_expert(64);
  g_print("expert's first move, against %.1f ms on 64x64\n", base * 1e3);
  for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
    g_print("  %dx%d: %.2f times\n", sides[i], sides[i], time_expert(sides[i]) / base);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  measure(15, 15);
  measure(30, 20);
  measure(64, 64);
  measure_expert();
  return 0;
}
