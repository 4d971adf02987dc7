#include "suite.h"

int between(PlyRng *rng, int min, int max) {
  return min + ply_rng_below(rng, max - min + 1);
}

PlyMatch *random_match(PlyRng *rng) {
  gboolean extreme = ply_rng_below(rng, 20) == 0;
  int side = extreme ? PLY_COURT_MAX_SIDE : 60,
      speed = extreme ? PLY_COURT_MAX_SPEED : between(rng, 1, 40);
  PlySetup setup = ply_setup_defaults(&ply_pong_game);
  PlyParamValue *rules = setup.rules.values;

  setup.width = between(rng, PLY_COURT_MIN_SIDE, side);
  setup.height = between(rng, PLY_COURT_MIN_SIDE, side);
  rules[PLY_PONG_BALL_SIZE].number = between(rng, 1, 15);
  rules[PLY_PONG_PADDLE_HEIGHT].number = between(rng, 1, setup.height);
  rules[PLY_PONG_PADDLE_SPEED].number = between(rng, 1, 4);
  rules[PLY_PONG_BALL_SPEED].number = between(rng, 1, speed);
  rules[PLY_PONG_SPIN].number = between(rng, 0, speed);

  PlyCourt *court = ply_court_new(&setup, NULL);

  court->ball.x = between(rng, 0, ply_court_max_ball_x(court));
  court->ball.y = between(rng, 0, ply_court_max_ball_y(court));
  court->ball.dx = between(rng, 1, speed) * (ply_rng_below(rng, 2) ? 1 : -1);
  court->ball.dy = between(rng, -speed, speed);
  for (int seat = 0; seat < 2; seat++)
    court->paddles[seat] = between(rng, 0, ply_court_max_paddle(court));
  return ply_match_new(&court->state, ply_rng_next(rng));
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  add_physics_tests();
  add_agent_tests();
  add_position_tests();
  return g_test_run();
}
