/* The model holds a game that is none of ours: eight seats, an event of its own, and neither judge
 * nor editor. In this race a step to the right scores, and the first to FINISH wins. */
#include "document/condition/condition.h"
#include "document/format/scenario-io.h"
#include "games/common/common.h"
#include "lab/blame/review.h"
#include "model/catalog.h"
#include "support/support.h"

#define FINISH 200
#define STEPPED 1

static PlyState *start(const PlySetup *setup, PlyRng *rng, GError **error) {
  return ply_state_alloc(setup, sizeof(PlyState));
}

static void write_size(const PlyState *state, GString *out) {
  g_string_append_printf(out, "size: %dx%d\n", state->width, state->height);
}

static int list_options(const PlyState *state, int seat, PlyMove moves[PLY_N_MOVES]) {
  moves[0] = PLY_RIGHT;
  moves[1] = PLY_STAY;
  return 2;
}

static gboolean is_fatal(const PlyState *state, int seat, PlyMove move) {
  return FALSE;
}

static void advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance) {
  for (int seat = 0; seat < state->n_players; seat++) {
    PlyStatus *player = &state->players[seat];
    player->events = moves[seat] == PLY_RIGHT ? STEPPED : 0;
    player->score += moves[seat] == PLY_RIGHT;
    player->outcome = player->score == FINISH ? PLY_WON : PLY_RUNNING;
  }
}

static const PlyGame race = {
    .name = "race",
    .label = "Race",
    .moves = PLY_MOVE_BIT(PLY_RIGHT) | PLY_MOVE_BIT(PLY_STAY),
    .default_width = FINISH,
    .default_height = 8,
    .min_side = 1,
    .max_side = FINISH,
    .default_players = 8,
    .min_players = 1,
    .max_players = 8,
    .default_agents = {"random"},
    .events = (const PlyEvent[]){{"step", "The player has just stepped"}, {NULL}},
    .start = start,
    .write = write_size,
    .options = list_options,
    .is_fatal = is_fatal,
    .advance = advance,
};

/* The numbers were worked out apart, from the definition of SplitMix64. */
static void test_streams_are_frozen(void) {
  const struct {
    int stream;
    guint64 first;
  } streams[] = {
      {ply_stream_of_seat(0), 0xdbd1e12b8084b2d8}, {ply_stream_of_seat(3), 0xd9635512b93b82a5},
      {ply_stream_of_seat(4), 0x37d9ea40e304e4be}, {ply_stream_of_seat(7), 0xbd766af680183a2b},
      {PLY_STREAM_WORLD, 0xc1fe42ae95128e18},      {PLY_STREAM_START, 0x51360882a711ed32},
      {PLY_STREAM_OPENING, 0x491575783bf1fea9},
  };
  g_assert_cmphex(ply_rng_next(&(PlyRng){0}), ==, 0xe220a8397b1dcdaf);
  for (gsize i = 0; i < G_N_ELEMENTS(streams); i++) {
    PlyRng rng = ply_rng_stream(7, 9, streams[i].stream);
    g_assert_cmphex(ply_rng_next(&rng), ==, streams[i].first);
  }
}

/* A plain match is the oracle for one that was recorded, written, read and replayed. */
static void test_every_seat_is_recorded(void) {
  for (int n_players = 1; n_players <= 8; n_players++) {
    g_autofree char *text = g_strdup_printf("game: race\nplayers: %d\nseed: 5", n_players);
    g_autoptr(PlyScenario) scenario = ply_test_scenario(text);
    g_autoptr(PlyMatch) plain = ply_test_match(text);
    while (!ply_state_is_over(ply_timeline_end(ply_scenario_main_line(scenario))->state))
      g_assert_true(ply_timeline_play(ply_scenario_main_line(scenario), NULL, NULL));
    g_autofree char *saved = ply_scenario_write(scenario, NULL, NULL);
    g_autoptr(PlyScenario) reopened = ply_test_scenario(saved);
    g_autoptr(PlyMatch) at = ply_timeline_seek(ply_scenario_main_line(reopened), 0);
    while (ply_timeline_replay(ply_scenario_main_line(reopened), at)) {
      g_assert_true(ply_test_step(plain, NULL, NULL));
      g_assert_cmpmem(at->state->players, sizeof at->state->players, plain->state->players,
                      sizeof plain->state->players);
    }
    g_assert_cmpint(at->state->players[n_players - 1].score, ==, FINISH);
  }
}

static void test_future_moves_only_its_seats(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: race");
  g_autoptr(PlyTree) tree = ply_tree_new(7);
  g_array_append_vals(tree->nodes, &(PlyNode){.parent = 0, .move = PLY_RIGHT, .seat = 7}, 1);
  g_autoptr(PlyState) future = ply_tree_future(tree, 1, match->state);
  g_assert_cmpuint(future->tick, ==, 1);
  for (int seat = 0; seat < 8; seat++)
    g_assert_cmpint(future->players[seat].last_move, ==, seat == 7 ? PLY_RIGHT : PLY_NO_MOVE);
}

static void test_events_are_the_games_own(void) {
  g_autoptr(PlyMatch) match = ply_test_match("game: race\nplayers: 2\nmoves 1: R\nmoves 2: S");
  g_assert_cmpfloat(ply_facts_get(&(PlyFacts){match->state, 0}, "step"), ==, 1);
  g_assert_cmpfloat(ply_facts_get(&(PlyFacts){match->state, 1}, "step"), ==, 0);
  ply_test_refused("game: race\nexpect: eat within 3", "*no expectation “eat”*");
}

static void test_a_judge_is_optional(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: race");
  g_autoptr(GError) blame = NULL;
  g_autoptr(GError) review = NULL;
  PlyBlameOptions options = {1000};
  g_assert_null(ply_blame(ply_scenario_main_line(scenario), 0, &options, &blame));
  g_assert_null(ply_review(ply_scenario_main_line(scenario), 0, &options, &review));
  g_assert_cmpstr(blame->message, ==, "Race has no way to tell which moves lose");
  g_assert_cmpstr(review->message, ==, blame->message);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  ply_catalog_add_game(&race, (const PlyAgent *[]){&ply_random_agent, NULL});
  g_test_add_func("/model/streams-are-frozen", test_streams_are_frozen);
  g_test_add_func("/model/every-seat-is-recorded", test_every_seat_is_recorded);
  g_test_add_func("/model/future-moves-only-its-seats", test_future_moves_only_its_seats);
  g_test_add_func("/model/events-are-the-games-own", test_events_are_the_games_own);
  g_test_add_func("/model/a-judge-is-optional", test_a_judge_is_optional);
  return g_test_run();
}
