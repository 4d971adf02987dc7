#include "suite.h"

#include "bots/server.h"

/* No border, rows that begin and end with cells, and a sealed room. */
#define MAP                                                                                        \
  "6 4\n"                                                                                          \
  "  1 # \n"                                                                                       \
  "    ##\n"                                                                                       \
  "      \n"                                                                                       \
  "#2    \n"

static char *export(const char *text, int seat, GError **error) {
  g_autoptr(PlyMatch) match = ply_test_match(text);
  return match->state->game->formats[0]->write(match->state, seat, error);
}

static void assert_exports(const char *text, int seat, const char *expected) {
  g_autofree char *map = export(text, seat, NULL);
  g_assert_cmpstr(map, ==, expected);
}

static void test_maps(void) {
  assert_exports(MAP, 0, MAP);
  assert_exports("\xEF\xBB\xBF\r\n6\t4 \r\n\u00A0 1 # \r\n    ##  \r\n\r\n      \r\n#2    ", 0,
                 MAP);
  assert_exports("  2 2\n  1 \n   2\n \n", 0, "2 2\n1 \n 2\n");
  assert_exports(TWO_ROOMS, 1, "5 4\n#  #1\n##2##\n    #\n     \n");

  g_autoptr(GError) error = NULL;
  g_assert_null(export("game: tron\nplayers: 3", 0, &error));
  ply_test_assert_matches(error->message, "*exactly two players*");
}

static void test_refused_maps(void) {
  ply_test_refused("3 2\n1 #\n#2\n", "test:3: this row’s width is 2 and the map’s is 3*");
  ply_test_refused("3 2\n1 ##\n# 2\n", "test:2: this row’s width is 4*");
  ply_test_refused("3 3\n1 #\n# 2\n", "test:4: the map ends after 2 of its 3 rows*");
  ply_test_refused("3 1\n1#2\n###\n", "test:3: the map has more rows*");
  ply_test_refused("3 1\n1#1\n", "test:2: 1 is on the board twice*");
  ply_test_refused("3 1\n1# \n", "test:1: player 2 has no head*");
  ply_test_refused("4 1\n1#x2\n", "test:2: “x” is not a cell*");
  ply_test_refused("99999 99999\n#\n", "test:1: *256*");
}

static PlyMove ask(const PlyMatch *match, char **log) {
  g_auto(PlyDecision) decision = ply_test_decide(match, 0);
  g_auto(PlyBotOutput) output = ply_bot_output_read(decision.turn.output);
  if (log)
    *log = g_steal_pointer(&output.log);
  return decision.turn.move;
}

#define CONTEST ((PlyBotSpec){.protocol = "tron2010", .timeout_ms = 20000})
#define EACH_FRAME(action)                                                                         \
  "while read w h; do for y in $(seq $h); do IFS= read -r row; echo \"|$row|\" >&2; done; " action \
  "; done"

static void test_protocol(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  g_autofree char *log = NULL;
  seat_script(match, EACH_FRAME("printf 'so: 3 or 1'"), CONTEST);
  g_assert_cmpint(ask(match, &log), ==, PLY_DOWN);
  ply_test_assert_matches(log, "|#  #2|\n|##1##|\n|    #|\n|     |*");
  g_assert_cmpint(ask(match, NULL), ==, PLY_DOWN);
}

static void test_process_for_each_game(void) {
  g_autoptr(PlyMatch) start = ply_test_match(MAP);
  PlyPlayer *bot = seat_script(start, EACH_FRAME("echo 3"), CONTEST);
  g_autoptr(PlyMatch) match = ply_match_copy(start);
  ply_test_play(match, 1);
  int pid = ply_bot_get_pid(bot);
  ply_test_play(match, 1);
  g_assert_cmpint(ply_bot_get_pid(bot), ==, pid);
  ask(start, NULL);
  g_assert_cmpint(ply_bot_get_pid(bot), !=, pid);
}

static void test_wall_for_bots_that_need_one(void) {
  g_autoptr(PlyMatch) match = ply_test_match("3 1\n 12\n");
  g_autofree char *log = NULL;
  seat_script(match, EACH_FRAME("[ \"$row\" = '#####' ] || exit 0; echo 4"), CONTEST);
  g_assert_cmpint(ask(match, &log), ==, PLY_LEFT);
  g_assert_cmpstr(log, ==, "|#####|\n|# 12#|\n|#####|");
}

static void assert_served(PlyServer *server, const char *frame, const char *expected) {
  g_auto(GStrv) lines = g_strsplit(frame, "\n", -1);
  g_autoptr(GString) reply = g_string_new(NULL);
  for (char **line = lines; *line; line++) {
    g_assert_cmpstr(reply->str, ==, "");
    g_assert_true(ply_server_feed(server, *line, strlen(*line), reply, NULL));
  }
  g_assert_cmpstr(reply->str, ==, expected);
}

/* With no heading a tie would go up; having seen itself go right, it keeps straight. */
static void test_served_heading(void) {
  g_autoptr(PlyServer) server = ply_server_new("flood-fill", "tron2010", NULL);
  assert_served(server, "4 2\n#  2\n1   ", "2");
  assert_served(server, "4 2\n#  #\n#1 2", "2");
  g_assert_true(ply_server_finish(server, NULL));
}

void add_contest_tests(void) {
  g_test_add_func("/bots/contest/maps", test_maps);
  g_test_add_func("/bots/contest/refused-maps", test_refused_maps);
  g_test_add_func("/bots/contest/protocol", test_protocol);
  g_test_add_func("/bots/contest/process-for-each-game", test_process_for_each_game);
  g_test_add_func("/bots/contest/wall-for-bots-that-need-one", test_wall_for_bots_that_need_one);
  g_test_add_func("/bots/contest/served-heading", test_served_heading);
}
