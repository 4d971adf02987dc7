#include "unit/document/document.h"

static const char clean[] = "plyglass 1\n"
                            "title: Deux pièces à 5 €\n"
                            "game: snake\n"
                            "seed: 7\n"
                            "player 1: lookahead depth=3\n"
                            "rules: tail=solid apples=random start=corner\n"
                            "board:\n"
                            "> v . #\n"
                            ". 1 * .\n"
                            "points 1: 2\n"
                            "apples: 0,1 3,1\n"
                            "moves 1: 2R\n"
                            "expect 1: move up or down\n"
                            "expect 1: score up 33.33\n";

static void assert_reads_clean(const char *bytes, gsize length, const char *expected) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyScenario) scenario = ply_scenario_read(bytes, length, "test", &error);
  g_assert_no_error(error);
  g_autofree char *text = write_scenario(scenario);
  g_assert_cmpstr(text, ==, expected);
}

static void test_ways_of_typing(void) {
  static const char *const changes[][2] = {
      {"\n", "\n"},
      {"\n", "\r\n"},
      {"\n", "\r"},
      {"\n", "\n\n \t\n"},
      {"\n", "  \n\t  "},
      {"\n", "\u00A0\n\u00A0"},
      {"plyglass 1\n", ""},
      {"plyglass", "\uFEFFPlyGlass"},
      {"33.33\n", "33.33"},
      {": ", ":"},
      {": ", "\u00A0:\t"},
      {" 1:", "1:"},
      {" 1:", ":"},
      {"game: snake", "GAME: Snake"},
      {"lookahead depth=3", "LookAhead\u00A0Depth = 3"},
      {"tail=solid apples=random start=corner", "TAIL=Solid"},
      {"> v . #\n. 1 * .", ">V.#\n.1*."},
      {"> v . #", ">\tv\u00A0.  #"},
      {"0,1 3,1", "0, 1\napples: 3 , 1"},
      {"2R", "r r"},
      {"2R", "R\nmoves: R"},
      {"move up or down", "Move\tDOWN\u00A0 Or Up"},
      {"board:", "size: 4 × 2\nboard:"},
      {"board:", "size: 4 X 2\nboard:"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autoptr(GString) text = g_string_new(clean);
    g_assert_cmpuint(g_string_replace(text, changes[i][0], changes[i][1], 0), >, 0);
    assert_reads_clean(text->str, text->len, clean);
  }
}

static void test_encodings(void) {
  const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-16", "WINDOWS-1252"};
  for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
    gsize length = 0;
    g_autofree char *bytes = g_convert(clean, -1, encodings[i], "UTF-8", NULL, &length, NULL);
    assert_reads_clean(bytes, length, clean);
  }
}

#define SNAKE "game: snake\n"
#define DUEL "game: tron\nboard:\n1 . . .\n. . . 2\n"

static const char *const refusals[][2] = {
    {"", "test:1: *add a line such as “game: *"},
    {"plyglass 4\n" SNAKE, "test:1: *newer Plyglass"},
    {"\ngame: snak", "test:2: *did you mean snake?"},
    {SNAKE "expcet: win", "test:2: *did you mean expect?"},
    {SNAKE "brnach: other", "test:2: *did you mean branch?"},
    {SNAKE "ball: 1,1", "test:2: there is no key “ball”*"},
    {SNAKE "from: 0", "test:2: there is no key “from”*"},
    {SNAKE "seed: 1\nseed: 2", "test:3: *already given on line 2*"},
    {SNAKE "seed: -1", "test:2: *not a seed*"},
    {SNAKE "title: Two\nlines", "test:3: cannot read “lines”*"},
    {SNAKE "rules: tial=solid", "test:2: *did you mean tail?"},
    {SNAKE "size: 100000x100000", "test:2: *each side must be from*"},
    {SNAKE "size: big", "test:2: *such as 8x8"},
    {SNAKE "players: 2", "test:2: *"},
    {SNAKE "player 2: random", "test:2: there is no player 2: this game has 1 player"},
    {SNAKE "player: lookahed", "test:2: *did you mean lookahead?"},
    {SNAKE "player: bot python3 bot.py", "test:2: *"},
    {SNAKE "tick: 10000001", "test:2: *from 0 to 10000000"},
    {SNAKE "points: -1", "test:2: *from 0 to*"},
    {SNAKE "ended: lsot", "test:2: *did you mean lost?"},
    {SNAKE "ended: lost wal", "test:2: *did you mean wall?"},
    {SNAKE "apples: 1,1\napples: 8,8", "test:3: *"},
    {SNAKE "board:\n> 1 .\napples: 300,-7", "test:4: *"},
    {SNAKE "memory: 1,2,3,4,5", "test:2: a memory is one to 4 numbers*"},
    {SNAKE "memory: x", "test:2: *not a whole number*"},
    {SNAKE "moves: RS", "test:2: *"},
    {SNAKE "moves: 99999999999999999999R", "test:2: too many moves*"},
    {SNAKE "tick: 9999999\nmoves: RR", "test:3: too many moves; the limit is 1"},
    {SNAKE "moves: R\nmoves: UR", "test:3: the game ends for player 1 at tick 2*keep the first 2"},
    {SNAKE "bookmark: 1 Later", "test:2: *from 0 to 0"},
    {SNAKE "bookmark: 0 One\nbookmark: 0 Two", "test:3: *twice for one tick*"},
    {SNAKE "efforts: 0=1", "test:2: *about recorded moves*"},
    {SNAKE "moves: 3R\nefforts: 1=1 1=2", "test:3: *twice for one tick*"},
    {SNAKE "moves: R\nmemories: 8", "test:3: *like “12=8”"},
    {SNAKE "moves: R\noutput: 1 late", "test:3: *from 0 to 0"},
    {SNAKE "moves: R\nearlier: random", "test:3: *like “until 40”"},
    {SNAKE "moves: R\nearlier: rnadom until 1", "test:3: *did you mean random?"},
    {SNAKE "moves: R\nseeded: x until 1", "test:3: *not a seed*"},
    {SNAKE "seat: 2", "test:2: *from 1 to 1"},
    {SNAKE "showing: 1", "test:2: *from 0 to 0"},
    {SNAKE "cursor: 1", "test:2: *from 0 to 0"},
    {SNAKE "branch: other", "test:2: *add a line like “from: 0”"},
    {SNAKE "branch: other\nfrom: 1", "test:3: *from 0 to 0"},
    {SNAKE "branch: other\nparent: 1\nfrom: 0", "test:3: *from 0 to 0"},
    {SNAKE "branch: other\nfrom: 0\nmoves 2: R", "test:4: there is no player 2*"},
    {SNAKE "expect:", "test:2: *write it like “survive 50”"},
    {SNAKE "expect: survve 3", "test:2: *did you mean survive?"},
    {SNAKE "expect: survive", "test:2: *write it like “survive 50”"},
    {SNAKE "expect: survive 0", "test:2: *from 1 to 10000000"},
    {SNAKE "expect: eat 6", "test:2: *write it like “eat within 6”"},
    {SNAKE "expect: move up down", "test:2: *write it like “move up or down”"},
    {SNAKE "expect: move up or", "test:2: *write it like “move up or down”"},
    {SNAKE "expect: move stay", "test:2: *“stay”*"},
    {SNAKE "expect: score up 33,3", "test:2: *write it like “score up 12.5”"},
    {SNAKE "expect: win now", "test:2: *write it like “win”"},
    {SNAKE "expect: return", "test:2: this game has no expectation “return”*"},
    {DUEL "expect 3: win", "test:5: there is no player 3: this game has 2 players"},
    {DUEL "size: 5x5", "test:5: the board is 4x2, not 5x5*"},
    {DUEL "players: 3", "test:5: the board has 2 players, not 3*"},
    {DUEL "moves 1: RR\nmoves 2: L", "test:6: the moves of player 2 stop at tick 1*"},
    {DUEL "moves 1: R", "test:5: the moves of player 2 stop at tick 0*"},
    {"0 1 1\n0 1 1\n2 0 0", "test:1: this board can be read in several ways*"},
};

static void test_refusals(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++)
    ply_test_refused(refusals[i][0], refusals[i][1]);
}

static void test_limits(void) {
  g_autoptr(GString) branches = g_string_new(SNAKE);
  for (int i = 0; i < PLY_MAX_BRANCHES; i++)
    g_string_append(branches, "branch:\nfrom: 0\n");
  ply_test_refused(branches->str, "test:200: a scenario holds 100 branches at most*");

  g_autoptr(GString) changes = g_string_new("game: pong\nmoves 1: 2000S\nmoves 2: 2000S\n");
  for (int i = 1; i <= 1001; i++)
    g_string_append_printf(changes, "seeded: %d until %d\n", i, i);
  ply_test_refused(changes->str, "test:1004: a file holds 1000 changes*");

  ply_test_refused(SNAKE "moves: R\nbranch:\nfrom: 0\nmoves: 10000000R",
                   "test:5: too many moves; the limit is 9999999");

  g_autofree char *blanks = g_strnfill(2 << 20, ' ');
  g_autofree char *long_line = g_strconcat(SNAKE "rules: a", blanks, "b", NULL);
  ply_test_refused(long_line, "test:2: this line is longer than 1 MiB*");
}

static void test_first_apple_is_scripted(void) {
  g_autoptr(PlyMatch) drawn = ply_test_match(SNAKE "board:\n> 1 . .\napples: 3,0 0,0");
  g_autoptr(PlyMatch) shown = ply_test_match(SNAKE "board:\n> 1 . *");
  g_autoptr(GBytes) coming = ply_chance_coming(&drawn->chance);
  g_autofree char *text = ply_draws_format(NULL, coming);
  assert_same_match(drawn, shown);
  g_assert_cmpstr(text, ==, "0,0");
}

static void test_foreign_format(void) {
  g_autoptr(PlyMatch) map = ply_test_match("3 2\r\n1 #\r\n  2\r\n");
  g_autoptr(PlyMatch) ours = ply_test_match("game: tron\nboard:\n1 . #\n. . 2");
  assert_same_match(map, ours);
}

static void test_expectation_after_a_branch(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario(DUEL "branch: b\nfrom: 0\nexpect 2: win");
  g_assert_cmpuint(scenario->expectations->len, ==, 1);
  g_assert_cmpint(g_array_index(scenario->expectations, PlyExpectation, 0).line, ==, 7);
  g_assert_cmpint(ply_scenario_default_seat(scenario), ==, 1);
}

void add_reading_tests(void) {
  g_test_add_func("/reading/ways-of-typing", test_ways_of_typing);
  g_test_add_func("/reading/encodings", test_encodings);
  g_test_add_func("/reading/refusals", test_refusals);
  g_test_add_func("/reading/limits", test_limits);
  g_test_add_func("/reading/first-apple-is-scripted", test_first_apple_is_scripted);
  g_test_add_func("/reading/foreign-format", test_foreign_format);
  g_test_add_func("/reading/expectation-after-a-branch", test_expectation_after_a_branch);
}
