#include "boards.h"

#include "games/tron/bitboard.h"

static void add_exits(const PlyBitboard *board, const PlyGrid *grid, int seat, PlyBits *bits) {
  ply_bits_clear(board, bits);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (!ply_tron_is_fatal(&grid->state, seat, move))
      ply_bits_add(bits, ply_bitboard_bit(board, grid, ply_grid_target(grid, seat, move)));
}

static void check_voronoi(const PlyBitboard *board, const PlyGrid *grid) {
  g_autofree int *a = plain_distances(grid, 0, PLY_DIRECTIONS);
  g_autofree int *b = plain_distances(grid, 1, PLY_DIRECTIONS);
  PlyBits mine, theirs;
  add_exits(board, grid, 0, &mine);
  add_exits(board, grid, 1, &theirs);
  g_assert_true(ply_bitboard_voronoi(board, &mine, &theirs));
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++) {
    if (!ply_grid_is_free(grid, cell))
      continue;
    int bit = ply_bitboard_bit(board, grid, cell);
    g_assert_cmpint(ply_bits_have(&mine, bit), ==, a[cell] != UNREACHED && a[cell] <= b[cell]);
    g_assert_cmpint(ply_bits_have(&theirs, bit), ==, b[cell] != UNREACHED && b[cell] <= a[cell]);
  }
}

static void check_flood(const PlyBitboard *board, const PlyGrid *grid, PlyMove move) {
  if (ply_tron_is_fatal(&grid->state, 0, move))
    return;
  g_autofree int *distances = plain_distances(grid, 0, PLY_MOVE_BIT(move));
  int reached = 0;
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++)
    reached += distances[cell] != UNREACHED;
  PlyBits region;
  int bit = ply_bitboard_bit(board, grid, ply_grid_target(grid, 0, move));
  g_assert_cmpint(ply_bitboard_flood(board, bit, &region), ==, reached);
}

/* Each width has its own packing, and each count of blocks its own loop. */
static void test_every_width(void) {
  PlyRng rng = {1};
  for (int round = 0; round < 3 * 64; round++) {
    int width = 1 + round % 64, height = 2 + ply_rng_below(&rng, round < 128 ? 24 : 63);
    g_autoptr(PlyMatch) match = random_match(&rng, width, height, 2, ply_rng_below(&rng, 40));
    const PlyGrid *grid = ply_grid_of(match->state);
    for (int pass = 0; pass < 2; pass++) {
      PlyBitboard board;
      g_assert_true((pass == 0 ? ply_bitboard_load : ply_bitboard_load_portably)(&board, grid));
      board.max_rings = G_MAXINT;
      g_assert_cmpint(ply_bits_count(&board, &board.free), ==, ply_grid_count_free(grid));
      check_voronoi(&board, grid);
      check_flood(&board, grid, ply_rng_below(&rng, 4));
    }
  }
}

static void check_agents(PlyMatch *match) {
  ply_test_seat(match, 0, "flood-fill");
  ply_explanation_unref(explain_checked(match, 0));
  const PlyGrid *grid = ply_grid_of(match->state);
  g_autoptr(PlyVoronoi) voronoi = ply_voronoi_new(grid);
  PlyVoronoiCounts counts = ply_voronoi_search_fast(voronoi, grid, 0, PLY_DIRECTIONS);
  PlyVoronoiCounts expected = plain_counts(grid, 0, PLY_DIRECTIONS);
  g_assert_cmpmem(&counts, sizeof counts, &expected, sizeof expected);
}

static void test_flood_fill_agrees(void) {
  PlyRng rng = {2};
  for (int round = 0; round < 150; round++) {
    int width = 2 + ply_rng_below(&rng, round % 10 == 0 ? 80 : 20);
    g_autoptr(PlyMatch) match =
        random_match(&rng, width, 2 + ply_rng_below(&rng, 14), 1 + round % 4, round % 50);
    check_agents(match);
  }
}

static void test_too_large(void) {
  PlyRng rng = {3};
  const int sizes[][2] = {{65, 3}, {33, 65}};
  for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autoptr(PlyMatch) match = random_match(&rng, sizes[i][0], sizes[i][1], 2, 10);
    PlyBitboard board;
    g_assert_false(ply_bitboard_load(&board, ply_grid_of(match->state)));
    check_agents(match);
  }
}

/* One corridor that winds up and down the whole board. */
static void test_maze_goes_to_the_queue(void) {
  g_autoptr(GString) text = g_string_new("game: tron\nboard:\n");
  for (int y = 0; y < 40; y++) {
    for (int x = 0; x < 41; x++) {
      gboolean is_wall = x % 2 == 1 && y != (x % 4 == 1 ? 39 : 0);
      g_string_append_c(text, x + y == 0 ? '1' : is_wall ? '#' : '.');
    }
    g_string_append_c(text, '\n');
  }
  g_autoptr(PlyMatch) match = ply_test_match(text->str);
  const PlyGrid *grid = ply_grid_of(match->state);
  PlyBitboard board;
  PlyBits region;
  g_assert_true(ply_bitboard_load(&board, grid));
  int bit = ply_bitboard_bit(&board, grid, ply_grid_index(grid, 0, 1));
  g_assert_cmpint(ply_bitboard_flood(&board, bit, &region), ==, -1);
  g_auto(PlyDecision) decision = ply_test_decide(match, 0);
  g_assert_cmpfloat(ply_test_score(&decision, PLY_DOWN), ==, 21 * 40 + 20 - 1);
  check_agents(match);
}

void add_bitboard_tests(void) {
  g_test_add_func("/bitboard/every-width", test_every_width);
  g_test_add_func("/bitboard/flood-fill-agrees", test_flood_fill_agrees);
  g_test_add_func("/bitboard/too-large", test_too_large);
  g_test_add_func("/bitboard/maze-goes-to-the-queue", test_maze_goes_to_the_queue);
}
