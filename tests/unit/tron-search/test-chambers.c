#include "boards.h"

#include "games/tron/agents/master/odds.h"

static int room_of(const PlyGrid *grid) {
  g_auto(PlyChambers) chambers;
  ply_chambers_init(&chambers, grid);
  return ply_chambers_bound(&chambers, grid->bodies[0].head);
}

static void assert_room(const char *board, int room) {
  g_autofree char *text = g_strconcat("game: tron\nboard:\n", board, NULL);
  g_autoptr(PlyMatch) match = ply_test_match(text);
  g_assert_cmpint(room_of(ply_grid_of(match->state)), ==, room);
}

static void test_worked_rooms(void) {
  /* Of the two ends of a T it can have one. */
  assert_room(". . . . . .\n"
              "# # . # # #\n"
              "# # 1 # # #\n",
              5);
  /* Five cells are of one colour and three of the other, and a trail has to alternate. */
  assert_room(". 1 .\n"
              ". . .\n"
              ". . .\n",
              7);
  /* Past the fork it takes the larger chamber, and loses the other. */
  assert_room("1 . # . . #\n"
              ". . . . . #\n"
              "# # . # # #\n"
              "# . . . . #\n"
              "# . . . . #\n",
              4 + 8);
}

static void test_room_is_a_bound(void) {
  PlyRng rng = {6};
  int n_exact = 0, n_boards = 400;
  for (int round = 0; round < n_boards; round++) {
    g_autoptr(PlyMatch) match =
        random_match(&rng, 2 + round % 5, 2 + round % 4, 1, 15 + round % 25);
    PlyGrid *grid = (PlyGrid *)match->state;
    int room = room_of(grid), longest = plain_longest(grid, grid->bodies[0].head);
    g_assert_cmpint(room, >=, longest);
    n_exact += room == longest;
  }
  g_assert_cmpint(n_exact, >, n_boards * 3 / 4);
}

static int room_without(PlyGrid *grid, int cell) {
  grid->cells[cell] = PLY_CELL_WALL;
  int room = ply_tron_count_room(grid, 0);
  grid->cells[cell] = PLY_CELL_FREE;
  return room;
}

static void test_cuts_against_removal(void) {
  PlyRng rng = {7};
  for (int round = 0; round < 100; round++) {
    g_autoptr(PlyMatch) match = random_match(&rng, 2 + round % 9, 2 + round % 7, 1, round % 40);
    PlyGrid *grid = (PlyGrid *)match->state;
    g_autofree int *distances = plain_distances(grid, 0, PLY_DIRECTIONS);
    g_autofree int *entrances = g_new0(int, ply_grid_n_cells(grid));
    g_autofree guint8 *is_cut = g_new0(guint8, ply_grid_n_cells(grid));
    g_auto(PlyChambers) chambers;
    ply_chambers_init(&chambers, grid);
    ply_chambers_map(&chambers, grid->bodies[0].head, entrances, is_cut);
    int whole = ply_tron_count_room(grid, 0);
    for (int cell = 0; cell < ply_grid_n_cells(grid); cell++) {
      gboolean is_reached = distances[cell] != UNREACHED;
      g_assert_cmpint(entrances[cell] != 0, ==, is_reached);
      g_assert_cmpint(is_cut[cell], ==, is_reached && room_without(grid, cell) < whole - 1);
      if (is_reached && entrances[cell + 1] != 0 && !is_cut[cell] && !is_cut[cell + 1])
        g_assert_cmpint(entrances[cell], ==, entrances[cell + 1]);
    }
  }
}

static void test_numbers_run_out(void) {
  PlyRng rng = {8};
  g_autoptr(PlyMatch) match = random_match(&rng, 9, 9, 1, 15);
  const PlyGrid *grid = ply_grid_of(match->state);
  g_auto(PlyChambers) chambers;
  ply_chambers_init(&chambers, grid);
  chambers.floor = 2 * chambers.n_cells + 5;
  for (int i = 0; i < 5; i++)
    g_assert_cmpint(ply_chambers_bound(&chambers, grid->bodies[0].head), ==, room_of(grid));
  g_assert_cmpuint(chambers.floor, >, G_MAXINT);
}

static void test_front_or_home(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\n"
                                             "board:\n"
                                             ". . . # # # # # # # #\n"
                                             "1 . . . . . . . . . 2\n"
                                             ". . . # # # # # # # #\n");
  g_auto(PlyPosition) position;
  ply_position_init(&position, ply_grid_of(match->state), 0);
  PlyTerritories territories;
  ply_territories_find(&position, &territories);
  /* It may stay for the 12 edges of its room and the one beyond, but then loses the front. */
  g_assert_cmpint(
      ply_territories_chain_edges(&position, &territories, PLY_SIDE_MINE, position.heads.cells[0]),
      ==, 12 + 1);
  g_assert_cmpint(ply_territories_chain_edges(&position, &territories, PLY_SIDE_THEIRS,
                                              position.heads.cells[1]),
                  ==, 4);
}

static void compare_territories(PlyPosition *bits, PlyPosition *queue) {
  PlyTerritories fast, plain;
  ply_territories_find(bits, &fast);
  ply_territories_find(queue, &plain);
  g_assert_cmpmem(fast.sides, sizeof fast.sides, plain.sides, sizeof plain.sides);
  g_assert_cmpint(fast.is_apart, ==, plain.is_apart);
  g_assert_cmpint(fast.ties, ==, plain.ties);
  for (int side = 0; side < (bits->n_heads == 2 ? 2 : 1); side++) {
    int head = bits->heads.cells[side];
    PlyBestChain chain = ply_territories_measure_chain(bits, &fast, side, head);
    g_assert_cmpint(chain.edges, ==, ply_territories_chain_edges(queue, &plain, side, head));
    if (plain.is_apart && bits->n_heads == 2)
      g_assert_cmpint(chain.room, ==, ply_chambers_bound(&queue->chambers, head));
  }
}

static void test_bits_against_queue(void) {
  PlyRng rng = {9};
  for (int round = 0; round < 256; round++) {
    int n_players = 2 + round % 5 / 3 * (1 + round % 2);
    g_autoptr(PlyMatch) match =
        random_match(&rng, 1 + round % 64, 4 + ply_rng_below(&rng, 26), n_players, round % 37);
    g_auto(PlyPosition) bits;
    g_auto(PlyPosition) queue;
    ply_position_init(&bits, ply_grid_of(match->state), 0);
    ply_position_init(&queue, ply_grid_of(match->state), 0);
    queue.voronoi = ply_voronoi_new(queue.grid);
    compare_territories(&bits, &queue);
    bits.bits.has_avx2 = FALSE;
    compare_territories(&bits, &queue);
  }
}

/* The widths put a row's end on each side of a word's. */
static void test_large_against_queue(void) {
  static const int sizes[][2] = {{65, 5},  {66, 30}, {125, 4}, {126, 9},
                                 {127, 6}, {256, 3}, {62, 65}, {33, 70}};
  PlyRng rng = {16};
  for (int round = 0; round < 72; round++) {
    const int *size = sizes[round % G_N_ELEMENTS(sizes)];
    g_autoptr(PlyMatch) match = random_match(&rng, size[0], size[1], 2 + round % 3, round % 37);
    g_auto(PlyPosition) large;
    g_auto(PlyPosition) queue;
    ply_position_init(&large, ply_grid_of(match->state), 0);
    ply_position_init(&queue, ply_grid_of(match->state), 0);
    g_clear_pointer(&queue.large, g_free);
    compare_territories(&large, &queue);

    int cell = ply_grid_index(queue.grid, ply_rng_below(&rng, size[0]), 1);
    if (ply_grid_is_free(queue.grid, cell)) {
      ply_position_take(&large, cell);
      ply_position_take(&queue, cell);
    }
    large.large->has_avx2 = FALSE;
    compare_territories(&large, &queue);
    large.large->max_rings = 0;
    compare_territories(&large, &queue);
  }
}

/* The master skips half of its work when a bound will do, which must then be a true one. */
static void test_odds_bounds(void) {
  PlyRng rng = {17};
  for (int round = 0; round < 200; round++) {
    g_autoptr(PlyMatch) match = random_match(&rng, 4 + round % 12, 9, 2, round % 30);
    g_auto(PlyPosition) mine;
    g_auto(PlyPosition) theirs;
    ply_position_init(&mine, ply_grid_of(match->state), 0);
    ply_position_init(&theirs, ply_grid_of(match->state), 1);
    if (mine.n_heads < 2 || theirs.n_heads < 2)
      continue;
    PlyTerritories found;
    ply_territories_find(&theirs, &found);
    int exact = -ply_odds_touching(&theirs, &found, -G_MAXINT, G_MAXINT);
    ply_territories_find(&mine, &found);
    g_assert_cmpint(ply_odds_touching(&mine, &found, -G_MAXINT, G_MAXINT), ==, exact);
    int alpha = exact - 100 + ply_rng_below(&rng, 180), beta = alpha + 20;
    int score = ply_odds_touching(&mine, &found, alpha, beta);
    g_assert_true(score >= beta    ? exact >= score
                  : score <= alpha ? exact <= score
                                   : exact == score);
  }
}

void add_chamber_tests(void) {
  g_test_add_func("/chambers/odds-bounds", test_odds_bounds);
  g_test_add_func("/chambers/large-against-queue", test_large_against_queue);
  g_test_add_func("/chambers/worked-rooms", test_worked_rooms);
  g_test_add_func("/chambers/room-is-a-bound", test_room_is_a_bound);
  g_test_add_func("/chambers/cuts-against-removal", test_cuts_against_removal);
  g_test_add_func("/chambers/numbers-run-out", test_numbers_run_out);
  g_test_add_func("/chambers/front-or-home", test_front_or_home);
  g_test_add_func("/chambers/bits-against-queue", test_bits_against_queue);
}
