#include "suite.h"

#include "model/editor.h"

static void assert_written(const PlyState *state, const char *expected) {
  g_autoptr(GString) text = g_string_new(NULL);

  state->game->write(state, text);
  g_assert_cmpstr(text->str, ==, expected);
}

static void test_keys_may_be_left_out(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: pong\nrules: ball-speed=3\nball: 10,20\n");
  g_autoptr(PlyMatch) standard = ply_test_match("game: pong\nseed: 5\n");
  g_autoptr(PlyMatch) paddle_only = ply_test_match("game: pong\nseed: 5\npaddle 2: 0\n");

  assert_written(match->state,
                 "size: 160x192\nball: 10,20\nvelocity: 3,0\npaddle 1: 84\npaddle 2: 84\n");
  g_assert_cmpmem(&court_of(paddle_only)->ball, sizeof(PlyBall), &court_of(standard)->ball,
                  sizeof(PlyBall));
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"ball: 157,0", "*:2: the ball is off the court*156,188"},
      {"ball: 0,-1", "*:2: the ball is off the court*"},
      {"velocity: 0,1", "*:2: *dx other than 0"},
      {"velocity: 1,5000", "*:2: *"},
      {"paddle 2: 169", "*:2: *168*"},
      {"paddle 3: 0", "*:2: *"},
      {"rally: -1", "*:2: *"},
      {"serves: 189,0", "*:2: *is not a serve*"},
      {"serves: 10,2", "*:2: *is not a serve*"},
      {"rules: paddle-height=193", "*:2: *paddle-height to 192 or less"},
      {"rules: ball-size=144\nball: 0,0", "*:2: *ball-size to 143 or less"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat("game: pong\n", cases[i][0], NULL);
    ply_test_refused(text, cases[i][1]);
  }
}

static PlyState *click(const PlyState *state, int tool, int seat, float x, float y,
                       GError **error) {
  return state->game->editor->apply(state, &(PlyStroke){tool, seat, &(PlyPoint){x, y}, 1}, error);
}

static void test_tools(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: pong\nrules: spin=2\nball: 10,20\n");
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyState) moved = click(match->state, 0, 0, 102, -50, NULL);
  g_autoptr(PlyState) aimed = click(moved, 1, 0, 92, 22, NULL);
  g_autoptr(PlyState) lowered = click(aimed, 2, 1, 0, 190, NULL);

  assert_written(lowered,
                 "size: 160x192\nball: 100,0\nvelocity: -1,2\npaddle 1: 84\npaddle 2: 168\n");
  g_assert_null(click(lowered, 2, 2, 0, 0, &error));
  g_assert_error(error, PLY_ERROR, PLY_ERROR_INPUT);
}

static void test_reshape(void) {
  g_autoptr(PlyMatch) match =
      ply_test_match("game: pong\nball: 100,20\nvelocity: -1,1\npaddle 1: 5\n");
  PlySetup setup = ply_setup_of(match->state);

  setup.width = setup.height = 64;
  g_assert_true(ply_params_parse(&setup.rules, "ball-speed=3 spin=0", NULL));
  g_autoptr(PlyState) small = ply_pong_game.editor->reshape(match->state, &setup, NULL);
  assert_written(small, "size: 64x64\nball: 60,20\nvelocity: -3,0\npaddle 1: 5\npaddle 2: 40\n");
}

void add_position_tests(void) {
  g_test_add_func("/pong/position/keys-may-be-left-out", test_keys_may_be_left_out);
  g_test_add_func("/pong/position/refusals", test_refusals);
  g_test_add_func("/pong/edit/tools", test_tools);
  g_test_add_func("/pong/edit/reshape", test_reshape);
}
