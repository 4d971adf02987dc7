#include "suite.h"

/* The reference moves the ball one pixel at a time, and shares no code with the game. */

typedef struct {
  int width, height, size, paddle_height, paddle_speed, spin;
  int x, y, dx, dy;
  int paddles[2];
} Reference;

static Reference reference_of(const PlyCourt *court) {
  const PlyState *state = &court->state;

  return (Reference){state->width,
                     state->height,
                     ply_state_rule(state, PLY_PONG_BALL_SIZE),
                     ply_state_rule(state, PLY_PONG_PADDLE_HEIGHT),
                     ply_state_rule(state, PLY_PONG_PADDLE_SPEED),
                     ply_state_rule(state, PLY_PONG_SPIN),
                     court->ball.x,
                     court->ball.y,
                     court->ball.dx,
                     court->ball.dy,
                     {court->paddles[0], court->paddles[1]}};
}

static gboolean is_on_face(const Reference *game) {
  return game->dx > 0 ? game->x + game->size == game->width - 8 : game->x == 8;
}

static gboolean try_return(Reference *game) {
  int paddle = game->paddles[game->dx > 0];

  if (!is_on_face(game) || game->y + game->size <= paddle ||
      game->y >= paddle + game->paddle_height)
    return FALSE;

  double span = game->paddle_height + game->size - 1;
  double along = (game->y + game->size - paddle - 0.5) / span;

  game->dx = -game->dx;
  game->dy = (int)(along * (2 * game->spin + 1)) - game->spin;
  return TRUE;
}

static void move_paddle(Reference *game, int seat, PlyMove move) {
  for (int pixel = 0; pixel < game->paddle_speed; pixel++) {
    if (move == PLY_UP && game->paddles[seat] > 0)
      game->paddles[seat]--;
    if (move == PLY_DOWN && game->paddles[seat] + game->paddle_height < game->height)
      game->paddles[seat]++;
  }
}

static void move_ball_one_row(Reference *game) {
  if (game->dy > 0 ? game->y + game->size == game->height : game->y == 0)
    game->dy = -game->dy;
  game->y += game->dy > 0 ? 1 : -1;
}

/* What happens to the player that the ball is heading for. */
static PlyEvents reference_tick(Reference *game, const PlyMove *moves) {
  gboolean returned = try_return(game);
  int owed = 0;

  move_paddle(game, 0, moves[0]);
  move_paddle(game, 1, moves[1]);
  for (int pixel = 0; pixel < ABS(game->dx) && !returned; pixel++) {
    game->x += game->dx > 0 ? 1 : -1;
    for (owed += ABS(game->dy); owed >= ABS(game->dx); owed -= ABS(game->dx))
      move_ball_one_row(game);
    returned = try_return(game);
  }
  if (returned)
    return PLY_EVENT_RETURN;
  return game->x < 0 || game->x + game->size > game->width ? PLY_EVENT_MISS : 0;
}

static void assert_ball(const PlyMatch *match, int x, int y, int dx, int dy) {
  g_assert_cmpint(court_of(match)->ball.x, ==, x);
  g_assert_cmpint(court_of(match)->ball.y, ==, y);
  g_assert_cmpint(court_of(match)->ball.dx, ==, dx);
  g_assert_cmpint(court_of(match)->ball.dy, ==, dy);
}

static void test_matches_reference(void) {
  static const PlyMove choices[] = {PLY_UP, PLY_DOWN, PLY_STAY};
  PlyRng rng = {1};
  int returns = 0, misses = 0;

  for (int round = 0; round < 4000; round++) {
    g_autoptr(PlyMatch) match = random_match(&rng);
    Reference game = reference_of(court_of(match));

    for (int tick = 0; tick < 40; tick++) {
      PlyMove moves[PLY_MAX_PLAYERS] = {choices[ply_rng_below(&rng, 3)],
                                        choices[ply_rng_below(&rng, 3)]};
      int receiver = game.dx > 0;
      PlyEvents events = reference_tick(&game, moves);

      ply_state_advance(match->state, moves, &match->chance);
      g_assert_cmpint(match->state->players[receiver].events, ==, events);
      g_assert_cmpmem(court_of(match)->paddles, sizeof game.paddles, game.paddles,
                      sizeof game.paddles);
      if (events == PLY_EVENT_MISS) {
        g_assert_cmpint(match->state->players[!receiver].events, ==, PLY_EVENT_POINT);
        g_assert_cmpint(match->state->players[!receiver].score, ==, 1);
        misses++;
        break;
      }
      returns += events == PLY_EVENT_RETURN;
      assert_ball(match, game.x, game.y, game.dx, game.dy);
    }
  }
  g_assert_cmpint(returns, >, 1000);
  g_assert_cmpint(misses, >, 1000);
}

static gboolean returns_by_holding(Reference game, int first_ticks, PlyMove move) {
  PlyEvents events = 0;

  for (int tick = 0; !events; tick++) {
    PlyMove now = tick < first_ticks ? move : PLY_STAY;
    events = reference_tick(&game, (PlyMove[]){now, now});
  }
  return events == PLY_EVENT_RETURN;
}

static void test_reach_is_exact(void) {
  PlyRng rng = {2};
  int too_far = 0;

  for (int round = 0; round < 2000; round++) {
    g_autoptr(PlyMatch) match = random_match(&rng);
    const PlyCourt *court = court_of(match);
    gboolean can_return = FALSE;
    PlyImpact impact;

    if (!ply_court_impact(court, &impact) || court->state.width > 60 ||
        ply_court_paddle_speed(court) > ply_court_count_parts(court))
      continue;
    for (int ticks = 0; ticks <= 60 && !can_return; ticks++)
      can_return = returns_by_holding(reference_of(court), ticks, PLY_UP) ||
                   returns_by_holding(reference_of(court), ticks, PLY_DOWN);
    g_assert_cmpint(ply_court_is_too_far(court, impact), ==, !can_return);
    too_far += !can_return;
  }
  g_assert_cmpint(too_far, >, 50);
}

static void test_thirds_of_the_paddle(void) {
  static const struct {
    int y, dy;
  } cases[] = {{81, -1}, {89, -1}, {90, 0}, {98, 0}, {99, 1}, {107, 1}};

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text =
        g_strdup_printf("game: pong\nball: 147,%d\nvelocity: 1,0\npaddle 2: 84\n"
                        "player 2: script moves=S\n",
                        cases[i].y);
    g_autoptr(PlyMatch) match = ply_test_match(text);

    ply_test_play(match, 1);
    assert_ball(match, 148, cases[i].y, -1, cases[i].dy);
  }
}

static void test_no_second_chance(void) {
  g_autoptr(PlyMatch) match =
      ply_test_match("game: pong\nball: 147,79\nvelocity: 1,0\npaddle 2: 84\n"
                     "player 2: script moves=U\n");

  ply_test_play(match, 3);
  assert_ball(match, 150, 79, 1, 0);
}

static void test_scripted_serve_and_last_point(void) {
  g_autoptr(PlyMatch) match =
      ply_test_match("game: pong\nrules: points=2\nball: 156,10\nvelocity: 1,0\n"
                     "serves: 20,-1\nplayer 2: script moves=S\n");

  ply_test_play(match, 1);
  assert_ball(match, 43, 20, 1, -1);
  court_of(match)->ball.dy = 0;
  ply_test_play(match, 1000);
  g_assert_cmpint(match->state->players[0].outcome, ==, PLY_WON);
  g_assert_cmpint(match->state->players[1].outcome, ==, PLY_LOST);
  g_assert_cmpint(match->state->tick, ==, 1 + 114);
  g_assert_cmpint(match->chance.used, ==, 1);
}

static void test_endless_rally_stalls(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: pong\nball: 8,94\nvelocity: 1,0\nrally: 190\n"
                                             "player 1: predict\nplayer 2: predict\n");

  ply_test_play(match, 100000);
  g_assert_cmpint(match->state->tick, ==, 10 * 140);
  g_assert_cmpint(match->state->players[0].outcome, ==, PLY_STALLED);
  g_assert_cmpint(match->state->players[1].outcome, ==, PLY_STALLED);
}

void add_physics_tests(void) {
  g_test_add_func("/pong/physics/matches-reference", test_matches_reference);
  g_test_add_func("/pong/physics/reach-is-exact", test_reach_is_exact);
  g_test_add_func("/pong/physics/thirds-of-the-paddle", test_thirds_of_the_paddle);
  g_test_add_func("/pong/physics/no-second-chance", test_no_second_chance);
  g_test_add_func("/pong/physics/scripted-serve-and-last-point",
                  test_scripted_serve_and_last_point);
  g_test_add_func("/pong/physics/endless-rally-stalls", test_endless_rally_stalls);
}
