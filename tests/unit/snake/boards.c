#include "unit/snake/boards.h"

#include "games/grid/picture.h"

static int random_cell(const PlyGrid *grid, PlyRng *rng) {
  int x = ply_rng_below(rng, grid->state.width);
  return ply_grid_index(grid, x, ply_rng_below(rng, grid->state.height));
}

PlyMatch *snake_random_match(guint64 seed, int max_side) {
  PlyRng rng = {seed};
  PlySetup setup = ply_setup_defaults(&ply_snake_game);
  setup.width = 2 + ply_rng_below(&rng, max_side - 1);
  setup.height = 2 + ply_rng_below(&rng, max_side - 1);
  setup.rules.values[PLY_SNAKE_TAIL].number = ply_rng_below(&rng, 2);
  PlyGrid *grid = ply_grid_new(&setup);
  int area = setup.width * setup.height;
  for (int walls = ply_rng_below(&rng, 1 + area / 5); walls > 0; walls--)
    grid->cells[random_cell(grid, &rng)] = PLY_CELL_WALL;
  int head = random_cell(grid, &rng);
  grid->cells[head] = PLY_CELL_FREE;
  ply_grid_place_head(grid, 0, head, PLY_NO_MOVE);
  for (int tries = ply_rng_below(&rng, 2 * area); tries > 0; tries--) {
    PlyMove move = ply_rng_below(&rng, 4);
    if (ply_grid_is_free(grid, ply_grid_target(grid, 0, move)) && ply_grid_count_free(grid) > 1)
      ply_grid_grow(grid, 0, move);
  }
  ply_snake_settle(grid, &rng);
  return ply_match_new(&grid->state, seed);
}

PlyMatch *snake_standard_match(int width, int height, const char *rules, const char *player,
                               guint64 seed) {
  PlySetup setup = ply_setup_defaults(&ply_snake_game);
  setup.width = width;
  setup.height = height;
  if (!ply_params_parse(&setup.rules, rules, NULL))
    g_error("Wrong rules: %s", rules);
  PlyMatch *match = ply_match_new(ply_state_start(&setup, seed, NULL), seed);
  ply_test_seat(match, 0, player);
  return match;
}

void snake_assert_cannot_play(PlyMatch *match, const char *player, const char *pattern) {
  ply_test_seat(match, 0, player);
  g_autoptr(GError) error = NULL;
  g_assert_false(ply_test_step(match, NULL, &error));
  g_assert_error(error, PLY_ERROR, PLY_ERROR_AGENT);
  ply_test_assert_matches(error->message, pattern);
}

void snake_assert_says(const char *scenario, const char *pattern) {
  g_autoptr(PlyMatch) match = ply_test_match(scenario);
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
  ply_test_assert_matches(ply_explanation_reason(explanation), pattern);
}

void snake_assert_board(const PlyState *state, const char *rows) {
  g_autoptr(GString) picture = g_string_new(NULL);
  ply_grid_write(ply_grid_of(state), picture);
  g_assert_cmpstr(picture->str + strlen("board:\n"), ==, rows);
}
