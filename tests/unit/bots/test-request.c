#include "suite.h"

#include "bots/protocol/request.h"
#include "bots/server.h"
#include "document/format/scenario-io.h"

static char *request_for(const PlyMatch *match, int seat) {
  g_auto(PlyDecision) decision = ply_test_decide(match, seat);
  PlyRequest request = {.state = match->state,
                        .seat = seat,
                        .rng = ply_rng_stream(match->chance.seed, match->state->tick, seat)};
  GString *json = g_string_new(NULL);
  ply_request_write(&request, &decision, &(PlyRequestTerms){.id = 12}, json);
  return g_string_free(json, FALSE);
}

static void assert_request(const char *scenario, const char *pattern) {
  g_autoptr(PlyMatch) match = ply_test_match(scenario);
  g_autofree char *request = request_for(match, 0);
  ply_test_assert_matches(g_strdelimit(request, "\"", '\''), pattern);
}

static void test_wording(void) {
  assert_request(
      "game: snake\ntick: 11\nboard:\n"
      "v < #\n"
      "1 . *\n",
      "{'id':12,'game':'snake','tick':11,'you':1,'seed':*,'width':3,'height':2,"
      "'board':['v<#','1.*'],'apple':[2,1],'hunger':0,'players':[{'alive':true,"
      "'score':0,'heading':'down','body':[[0,1],[0,0],[1,0]]}],"
      "'rules':{'tail':'follow','apples':'random','start':'corner'},"
      "'options':['down','right','left'],'safe':['right'],'timeout':null,'draw':false}\n");
  assert_request("game: pong\nball: 100,7\nvelocity: -12,0\npaddle 1: 0\npaddle 2: 168",
                 "*'ball':[100,7],'velocity':[-12,0],'paddles':[0,168],*'rules':{'points':5,*");
}

static char *position_of(const PlyState *state) {
  GString *text = g_string_new(NULL);
  state->game->write(state, text);
  return g_string_free(text, FALSE);
}

/* A served agent sees the same position, and draws the same ties, as one in the seat. */
static void assert_served_alike(const char *scenario, const char *player) {
  g_autoptr(PlyMatch) match = ply_test_match(scenario);
  g_autoptr(PlyServer) server = ply_server_new(player, NULL, NULL);
  g_autoptr(GString) reply = g_string_new(NULL);
  int seat = match->state->n_players - 1;
  ply_test_seat(match, seat, player);
  while (ply_state_is_playing(match->state, seat) && match->state->tick < 150) {
    g_autoptr(GError) error = NULL;
    g_auto(PlyBotRequest) question = {0};
    g_autofree char *request = request_for(match, seat);
    ply_bot_request_read(request, strlen(request), &question, &error);
    g_assert_no_error(error);
    g_autofree char *sent = position_of(match->state), *read = position_of(question.state);
    g_assert_cmpstr(read, ==, sent);

    g_assert_true(ply_server_feed(server, request, strlen(request), reply, NULL));
    g_assert_true(ply_test_step(match, NULL, NULL));
    g_autofree char *pattern =
        g_strdup_printf("{\"move\":\"%s\"*", ply_move_name(match->state->players[seat].last_move));
    ply_test_assert_matches(reply->str, pattern);
  }
  g_assert_cmpuint(match->state->tick, >, 10);
}

static void test_served_alike(void) {
  assert_served_alike("game: tron\nsize: 11x9\nplayers: 4\nplayer 1: random", "flood-fill");
  assert_served_alike("game: snake\nsize: 5x4\nrules: start=random tail=solid",
                      "lookahead depth=auto budget=300");
  assert_served_alike("game: pong\nsize: 60x50\nrules: ball-speed=3 spin=2", "random");
}

static void test_refusals(void) {
  static const char *const cases[][2] = {
      {"up", "*not valid JSON*"},
      {"{'game':'go'}", "*go*"},
      {"{'game':'tron'}", "*“board” must be a list of rows*"},
      {"{'game':'tron','board':['1.','.']}", "*make them equal*"},
      {"{'game':'tron','board':['1.2'],'you':3}", "*“you” must be*"},
      {"{'game':'tron','board':['1.2'],'players':[{'alive':false}]}", "*no move to make*"},
      {"{'game':'pong','ball':[1]}", "*“ball” must be a list of two*"},
  };
  g_autoptr(PlyServer) server = ply_server_new(NULL, NULL, NULL);
  g_autoptr(GString) reply = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_autofree char *line = g_strdelimit(g_strdup(cases[i][0]), "'", '"');
    g_assert_false(ply_server_feed(server, line, strlen(line), reply, &error));
    ply_test_assert_matches(error->message, cases[i][1]);
  }
}

void add_request_tests(void) {
  g_test_add_func("/bots/request/wording", test_wording);
  g_test_add_func("/bots/request/served-alike", test_served_alike);
  g_test_add_func("/bots/request/refusals", test_refusals);
}
