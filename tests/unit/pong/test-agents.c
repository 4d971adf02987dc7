#include "suite.h"

#include <math.h>

/* The rule of docs/pong.md, line by line, with centres doubled to keep them whole. */
static PlyMove transcribed_rule(const PlyCourt *court, int seat, int sixths, int tolerance) {
  int width = court->state.width, size = ply_state_rule(&court->state, PLY_PONG_BALL_SIZE);
  int height = ply_state_rule(&court->state, PLY_PONG_PADDLE_HEIGHT), paddle = court->paddles[seat];
  int x = seat == 1 ? court->ball.x : width - size - court->ball.x;
  gboolean approaches = seat == 1 ? court->ball.dx > 0 : court->ball.dx < 0;
  int ball_centre = 2 * court->ball.y + size, paddle_centre = 2 * paddle + height;

  if (!(approaches && x >= width * sixths / 6))
    return PLY_STAY;
  if (tolerance > 0 && ABS(ball_centre - paddle_centre) <= 2 * tolerance)
    return PLY_STAY;
  if (ball_centre > paddle_centre)
    return paddle + height == court->state.height ? PLY_STAY : PLY_DOWN;
  return paddle == 0 ? PLY_STAY : PLY_UP;
}

static void test_dead_zone_follows_the_rule(void) {
  PlyRng rng = {3};

  for (int round = 0; round < 20000; round++) {
    g_autoptr(PlyMatch) match = random_match(&rng);
    int seat = round % 2, sixths = between(&rng, 0, 6),
        tolerance = round % 4 < 2 ? 0 : between(&rng, 1, 5);
    g_autofree char *player =
        g_strdup_printf("dead-zone zone=%d/6 tolerance=%d", sixths, tolerance);

    ply_test_seat(match, seat, player);
    g_auto(PlyDecision) decision = ply_test_decide(match, seat);
    g_assert_cmpint(decision.turn.move, ==,
                    transcribed_rule(court_of(match), seat, sixths, tolerance));
    g_assert_true(isnan(ply_test_score(&decision, decision.turn.move)));
  }
}

static void test_reasons(void) {
  static const char *const cases[][2] = {
      {"ball: 140,20\nvelocity: -1,1", "The ball is moving away."},
      {"ball: 50,20", "The ball is in the dead zone for another 3 px."},
      {"ball: 53,20", "The ball’s centre is 74 px above the paddle’s."},
      {"ball: 53,95", "The ball’s centre is 1 px below the paddle’s."},
      {"ball: 53,94", "The centres are level, and the rule breaks that tie upwards."},
      {"ball: 53,186\npaddle 2: 168",
       "The ball’s centre is lower, but the paddle is at the bottom."},
      {"ball: 53,0\npaddle 2: 0", "The ball’s centre is no lower, but the paddle is at the top."},
      {"ball: 53,96\nplayer 2: dead-zone tolerance=2",
       "The centres are 2 px apart, within the tolerance of 2."},
      {"ball: 48,170\nvelocity: 1,1\nplayer 2: predict",
       "The ball arrives at y = 106 in 100 ticks, and the paddle heads there."},
      {"ball: 147,0\nplayer 2: predict",
       "The ball arrives at y = 0 in 1 tick, too far away to reach."},
      {"velocity: -1,0\npaddle 2: 0\nplayer 2: predict",
       "There is no ball to go for, so it returns to the middle."},
  };

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat("game: pong\n", cases[i][0], NULL);
    g_autoptr(PlyMatch) match = ply_test_match(text);
    g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 1);

    g_assert_cmpstr(ply_explanation_reason(explanation), ==, cases[i][1]);
  }
}

static void test_conditions_show_their_values(void) {
  static const char *const remarks[] = {"dx = 1 < 0: no", "53 < 53: no", "tolerance > 0: no",
                                        "22 > 96: no", "paddle = 84 ≤ 0: no"};
  g_autoptr(PlyMatch) match = ply_test_match("game: pong\nball: 53,20\n");
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 1);

  g_assert_cmpuint(ply_trace_count_steps(explanation->trace), ==, G_N_ELEMENTS(remarks));
  for (guint step = 0; step < G_N_ELEMENTS(remarks); step++) {
    g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, step);
    g_assert_cmpstr(moment->remark, ==, remarks[step]);
  }
}

static const PlyShape *find_shape(const PlyScene *scene, PlyShapeKind kind) {
  for (guint i = 0; i < scene->shapes->len; i++)
    if (ply_scene_shape(scene, i)->kind == kind)
      return ply_scene_shape(scene, i);
  return NULL;
}

static void test_picture_is_mirrored(void) {
  g_autoptr(PlyMatch) match =
      ply_test_match("game: pong\nball: 100,30\nvelocity: 1,-1\npaddle 2: 110\n"
                     "player 1: dead-zone zone=1/4\nplayer 2: dead-zone zone=1/4\n");

  for (int seat = 0; seat < 2; seat++) {
    g_autoptr(PlyExplanation) explanation = ply_test_explain(match, seat);
    g_autoptr(PlyScene) scene = ply_explanation_describe(explanation, NULL);
    const PlyShape *handle = find_shape(scene, PLY_SHAPE_HANDLE),
                   *zone = find_shape(scene, PLY_SHAPE_ZONE);

    g_assert_cmpstr(handle->param, ==, "zone");
    g_assert_cmpfloat(handle->x, ==, seat == 0 ? 120 : 40);
    g_assert_cmpfloat((handle->x - handle->y) / handle->width, ==, 0.25);
    g_assert_cmpfloat(zone->x, ==, seat == 0 ? 120 : 0);
    g_assert_true(
        g_str_has_suffix(find_shape(scene, PLY_SHAPE_TEXT)->text, seat == 0 ? "waits" : "tracks"));
    g_assert_cmpfloat(find_shape(scene, PLY_SHAPE_CROSS)->y, ==, 20);
  }
}

static void test_returns_all_in_reach(gconstpointer agent) {
  PlyRng rng = {4};

  for (int round = 0; round < 3000; round++) {
    g_autoptr(PlyMatch) match = random_match(&rng);
    const PlyCourt *court = court_of(match);
    int seat = ply_court_receiver(court);
    PlyImpact impact;

    if (!ply_court_impact(court, &impact) || ply_court_is_too_far(court, impact) ||
        ply_court_paddle_speed(court) >= ply_court_count_parts(court))
      continue;
    ply_test_seat(match, seat, agent);
    ply_test_play(match, MAX(impact.ticks, 1));
    g_assert_cmpint(match->state->players[seat].events, ==, PLY_EVENT_RETURN);
  }
}

static void test_sparring_keeps_its_aim(void) {
  int angles[3] = {0};

  for (int seed = 1; seed <= 300; seed++) {
    g_autofree char *text =
        g_strdup_printf("game: pong\nseed: %d\nball: 48,94\nvelocity: -1,0\n", seed);
    g_autoptr(PlyMatch) match = ply_test_match(text);

    ply_test_play(match, 1);
    int part = match->memory[0].slots[0];

    for (int tick = 1; tick < 40; tick++) {
      ply_test_play(match, 1);
      g_assert_cmpint(match->memory[0].slots[0], ==, part);
    }
    g_assert_cmpint(court_of(match)->ball.dy, ==, (part - 1) / 9 - 1);
    angles[court_of(match)->ball.dy + 1]++;
  }
  for (int angle = 0; angle < 3; angle++)
    g_assert_cmpint(angles[angle], >, 70);
}

void add_agent_tests(void) {
  g_test_add_func("/pong/dead-zone/follows-the-rule", test_dead_zone_follows_the_rule);
  g_test_add_func("/pong/dead-zone/conditions-show-their-values",
                  test_conditions_show_their_values);
  g_test_add_func("/pong/dead-zone/picture-is-mirrored", test_picture_is_mirrored);
  g_test_add_func("/pong/agents/reasons", test_reasons);
  g_test_add_data_func("/pong/predict/returns-all-in-reach", "predict", test_returns_all_in_reach);
  g_test_add_data_func("/pong/sparring/returns-all-in-reach", "sparring",
                       test_returns_all_in_reach);
  g_test_add_func("/pong/sparring/keeps-its-aim", test_sparring_keeps_its_aim);
}
