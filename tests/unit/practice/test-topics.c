/* Positions from seeds. */
#include "suite.h"

#include "model/catalog.h"

static char *board_of(PlyTopic topic, guint64 seed) {
  g_autoptr(PlyPractice) practice = ply_topic_draw(topic, seed, NULL, NULL);
  const PlyState *state = practice->explanation->match->state;
  GString *board = g_string_new(NULL);
  state->game->write(state, board);
  g_assert_cmpfloat(ply_practice_interest(practice), >=, 0.8);
  return g_string_free(board, FALSE);
}

static void test_a_seed_gives_one_position(void) {
  g_autoptr(GArray) topics = ply_topics_list();
  for (guint i = 0; i < topics->len; i++) {
    PlyTopic topic = g_array_index(topics, PlyTopic, i);
    g_autofree char *first = board_of(topic, 1), *again = board_of(topic, 1);
    g_autofree char *second = board_of(topic, 2);
    g_assert_cmpstr(first, ==, again);
    g_assert_cmpstr(first, !=, second);
  }
}

static double cost_of_walk(const PlyMatch *start, const char *player) {
  g_autoptr(PlyMatch) match = ply_match_copy(start);
  ply_test_seat(match, 0, player);
  ply_test_play(match, 100);
  g_assert_cmpint(match->state->players[0].outcome, ==, PLY_WON);
  return match->state->players[0].score;
}

static void test_rough_ground_matters(void) {
  for (guint64 seed = 1; seed <= 5; seed++) {
    g_autoptr(PlyPractice) practice = draw("maze uniform-cost", seed);
    g_assert_cmpfloat(cost_of_walk(practice->explanation->match, "uniform-cost"), <,
                      cost_of_walk(practice->explanation->match, "bfs"));
  }
}

/* Either it is refused in words, or Show Me gets to the end with no mistake. */
static void assert_doable(const PlyMatch *match) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyExplanation) explanation = ply_explanation_new(match, 0, NULL, NULL, NULL);
  g_autoptr(PlyPractice) practice =
      explanation ? ply_practice_new(explanation, NULL, &error) : NULL;
  g_assert_true(explanation == NULL || (practice == NULL) == (error != NULL));
  while (practice != NULL && !ply_practice_is_done(practice)) {
    guint count = practice->answers->len;
    g_free(ply_practice_prompt(practice));
    ply_scene_free(ply_practice_describe(practice));
    ply_practice_show(practice);
    g_assert_cmpuint(practice->answers->len, ==, count + 1);
  }
}

static void test_any_agent(void) {
  for (const PlyGame *const *game = ply_catalog_games(); *game != NULL; game++)
    for (const PlyAgent *const *agent = ply_catalog_agents(*game); *agent != NULL; agent++) {
      PlySetup setup = ply_setup_defaults(*game);
      if ((*game)->is_grid)
        setup.width = setup.height = 4;
      g_autoptr(PlyMatch) match = ply_match_new(ply_state_start(&setup, 1, NULL), 1);
      ply_test_seat(match, 0, (*agent)->name);
      assert_doable(match);
    }
}

static void assert_refused(const char *text, const char *pattern) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) topics = ply_topics_new();
  if (ply_topics_parse(topics, text, &error))
    g_assert_null(ply_topic_draw(g_array_index(topics, PlyTopic, 0), 1, NULL, &error));
  ply_test_assert_matches(error->message, pattern);
}

static void test_refusals(void) {
  assert_refused("maze", "give a game and then an agent*");
  assert_refused("maze a-star weight=99", "*weight*");
  assert_refused("tron human", "“human” is no agent*");
  assert_refused("tron random", "there is nothing to do by hand*");
  assert_refused("tron mcts", "there is nothing to do by hand*");
  assert_refused("pong predict", "Pong has no positions*");
}

static void test_too_large(void) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyMatch) match = ply_test_match("game: tron\nplayer 1: minimax depth=3\n");
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
  g_assert_null(ply_practice_new(explanation, NULL, &error));
  g_assert_error(error, PLY_ERROR, PLY_ERROR_LIMIT);
}

void add_topic_tests(void) {
  g_test_add_func("/topics/a-seed-gives-one-position", test_a_seed_gives_one_position);
  g_test_add_func("/topics/rough-ground-matters", test_rough_ground_matters);
  g_test_add_func("/topics/any-agent", test_any_agent);
  g_test_add_func("/topics/refusals", test_refusals);
  g_test_add_func("/topics/too-large", test_too_large);
}
