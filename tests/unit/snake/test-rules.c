#include "document/format/scenario-io.h"
#include "unit/snake/boards.h"
#include "unit/snake/suites.h"

#define SNAKE "game: snake\n"

static void assert_fate(const char *text, PlyOutcome outcome, const char *cause) {
  g_autoptr(PlyMatch) match = ply_test_match(text);
  const PlyStatus *status = &match->state->players[0];
  g_assert_cmpint(status->outcome, ==, outcome);
  g_assert_cmpstr(status->cause ? ply_snake_game.causes[status->cause - 1].name : NULL, ==, cause);
}

static void assert_board(const char *text, const char *rows) {
  g_autoptr(PlyMatch) match = ply_test_match(text);
  snake_assert_board(match->state, rows);
}

static void test_starts(void) {
  assert_board(SNAKE "size: 5x2\n", "> > 1 * .\n"
                                    ". . . . .\n");
  assert_board(SNAKE "size: 3x1\n", "> 1 *\n");
  assert_board(SNAKE "size: 1x2\n", "1\n*\n");
  ply_test_refused(SNAKE "size: 1x1\n", "*two cells at least*");
  guint heads = 0;
  for (guint64 seed = 0; seed < 100; seed++) {
    g_autoptr(PlyMatch) match = snake_standard_match(3, 2, "start=random", "random", seed);
    const PlyGrid *grid = ply_grid_of(match->state);
    g_assert_cmpint(ply_snake_body(grid)->length, ==, 1);
    g_assert_true(ply_grid_is_free(grid, grid->apple));
    heads |= 1U << ply_snake_body(grid)->head;
  }
  g_assert_cmpint(__builtin_popcount(heads), ==, 6);
}

static void test_eating(void) {
  g_autoptr(PlyMatch) match = ply_test_match(SNAKE "board:\n"
                                                   "> 1 * .\n"
                                                   ". . . .\n"
                                                   "apples: 0,1\nmoves: R\n");
  snake_assert_board(match->state, "> > 1 .\n"
                                   "* . . .\n");
  g_assert_cmpint(match->state->players[0].score, ==, 1);
  g_assert_cmpint(match->state->players[0].events, ==, PLY_EVENT_APPLE);
}

static void test_no_chance_no_apple(void) {
  g_autoptr(PlyMatch) match = ply_test_match(SNAKE "board:\n> 1 * .\n");
  ply_state_advance(match->state, (PlyMove[PLY_MAX_PLAYERS]){PLY_RIGHT}, NULL);
  snake_assert_board(match->state, "> > 1 .\n");
}

static void test_ends(void) {
#define HOOK "board:\n> > v .\n# 1 < *\n"
#define RING "board:\n> v . .\n1 < . *\n"
  assert_fate(SNAKE HOOK "moves: D\n", PLY_LOST, "edge");
  assert_fate(SNAKE HOOK "moves: L\n", PLY_LOST, "wall");
  assert_fate(SNAKE HOOK "moves: U\n", PLY_LOST, "body");
  assert_fate(SNAKE HOOK "moves: R\n", PLY_LOST, "reversed");
  assert_fate(SNAKE "board:\n> 1 *\nmoves: L\n", PLY_LOST, "reversed");
  assert_fate(SNAKE "board:\n# > 1 *\nmoves: R\n", PLY_WON, "full");
  assert_fate(SNAKE "board:\n> 1\n", PLY_WON, "full");
  assert_fate(SNAKE RING "moves: URDL\n", PLY_RUNNING, NULL);
  assert_fate(SNAKE "rules: tail=solid\n" RING "moves: U\n", PLY_LOST, "body");
}

static void test_stall(void) {
  g_autoptr(PlyMatch) match = ply_test_match(SNAKE "player: script moves=URDL\n" RING);
  ply_test_play(match, 100);
  g_autoptr(GString) saved = g_string_new(SNAKE "player: script moves=URDL\n");
  ply_state_write(match->state, saved);
  g_autoptr(PlyMatch) resumed = ply_test_match(saved->str);
  ply_test_play(resumed, 1000);
  g_assert_cmpint(resumed->state->players[0].outcome, ==, PLY_STALLED);
  g_assert_cmpint(resumed->state->tick, ==, 20 * 8);
  assert_fate(SNAKE "hunger: 79\nboard:\n> 1 * .\nmoves: R\n", PLY_RUNNING, NULL);
  ply_test_refused(SNAKE "hunger: 81\nboard:\n> 1 * .\n", "*:2: *80*");
}

static void test_lone_head(void) {
  g_autoptr(PlyMatch) match =
      ply_test_match(SNAKE "rules: tail=solid\nboard:\n1 . . *\nmoves: RLR\n");
  PlyMove moves[PLY_N_MOVES];
  g_assert_cmpint(ply_snake_game.options(match->state, 0, moves), ==, 4);
  snake_assert_board(match->state, ". 1 . *\n");
  ply_test_refused(SNAKE "heading: left\nboard:\n1 . *\n", "*:2: *length 1 has no heading*");
  ply_test_refused(SNAKE "heading: left\nboard:\n> 1 *\n", "*:2: *follows from its body*");
}

static void test_scripted_apples(void) {
  assert_board(SNAKE "board:\n> 1 .\n", "> 1 *\n");
  assert_board(SNAKE "apples: 4,0\nboard:\n> 1 . . . .\n", "> 1 . . * .\n");
  assert_board(SNAKE "apples: 0,0\nboard:\n> 1 * .\nmoves: R\n", "> > 1 *\n");
  ply_test_refused(SNAKE "apples: 4,0\nboard:\n> 1 * .\n", "*:2: *off the board*3,0*");
  ply_test_refused(SNAKE "apples: 3,0\nboard:\n> 1 * #\n", "*:2: *on a wall*");
}

static void test_watches(void) {
  g_autoptr(PlyMatch) match = ply_test_match(SNAKE RING "moves: U\n");
  const double values[] = {4, 1, 4, 4};
  for (guint i = 0; i < G_N_ELEMENTS(values); i++)
    g_assert_cmpfloat(ply_snake_game.watches[i].get(match->state, 0), ==, values[i]);
}

static void test_body_order(void) {
  g_autoptr(PlyMatch) match = ply_test_match(SNAKE RING);
  g_autoptr(PlyScene) scene = ply_state_describe(match->state, 0);
  g_autoptr(GString) numbers = g_string_new(NULL);
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    if (shape->kind == PLY_SHAPE_NUMBER && ply_scene_layer_of(scene, shape)->hidden)
      g_string_append_printf(numbers, "%s@%d,%d ", shape->text, (int)shape->x, (int)shape->y);
  }
  g_assert_cmpstr(numbers->str, ==, "1@0,0 2@1,0 3@1,1 ");
}

void add_rule_tests(void) {
  g_test_add_func("/snake/starts", test_starts);
  g_test_add_func("/snake/eating", test_eating);
  g_test_add_func("/snake/no-chance-no-apple", test_no_chance_no_apple);
  g_test_add_func("/snake/ends", test_ends);
  g_test_add_func("/snake/stall", test_stall);
  g_test_add_func("/snake/lone-head", test_lone_head);
  g_test_add_func("/snake/scripted-apples", test_scripted_apples);
  g_test_add_func("/snake/watches", test_watches);
  g_test_add_func("/snake/body-order", test_body_order);
}
