/* Imported games against the files that they came from, and against what really happened. */
#include "suite.h"

#include "document/format/scenario-io.h"

#include <glib/gstdio.h>

#define M ply_json_member

static int seat_named(const PlyBattle *battle, const char *name) {
  for (int seat = 0; seat < battle->state.n_players; seat++)
    if (g_str_equal(battle->snakes[seat].name, name))
      return seat;
  g_assert_not_reached();
}

static gboolean lists(json_object *list, const char *word) {
  for (guint i = 0; i < ply_json_count(list); i++)
    if (g_strcmp0(ply_json_text(ply_json_item(list, i)), word) == 0)
      return TRUE;
  return FALSE;
}

/* Through a saved scenario, so that this checks what is kept too. */
static PlyScenario *import(const char *text) {
  g_autoptr(PlyScenario) imported = ply_test_scenario(text);
  g_autofree char *saved = ply_scenario_write(imported, NULL, NULL);
  return ply_test_scenario(saved);
}

static int count_cell(json_object *cells, PlyCoord cell) {
  int count = 0;
  for (guint i = 0; i < ply_json_count(cells); i++)
    count += ply_json_number(M(ply_json_item(cells, i), "x")) == cell.x &&
             ply_json_number(M(ply_json_item(cells, i), "y")) == cell.y;
  return count;
}

static void assert_same_board(const PlyBattle *battle, json_object *board) {
  guint n_alive = 0;
  for (int i = 0; i < ply_battle_area(battle); i++) {
    PlyCoord cell = ply_battle_coord(battle, i);
    g_assert_cmpint(battle->tiles[i].has_food, ==, count_cell(M(board, "food"), cell));
    g_assert_cmpint(battle->tiles[i].hazards, ==, count_cell(M(board, "hazards"), cell));
  }
  for (int seat = 0; seat < battle->state.n_players; seat++)
    n_alive += ply_battle_is_alive(battle, seat);
  g_assert_cmpuint(n_alive, ==, ply_json_count(M(board, "snakes")));
  for (guint i = 0; i < n_alive; i++) {
    json_object *snake = ply_json_item(M(board, "snakes"), i);
    int seat = seat_named(battle, ply_json_text(M(snake, "name")));
    g_assert_cmpint(battle->snakes[seat].health, ==, ply_json_number(M(snake, "health")));
    g_assert_cmpint(battle->snakes[seat].length, ==, ply_json_count(M(snake, "body")));
    for (int piece = 0; piece < battle->snakes[seat].length; piece++)
      g_assert_cmpint(count_cell(M(snake, "body"), ply_battle_body(battle, seat)[piece]), >, 0);
  }
}

static void assert_replays(const PlyScenario *scenario, const char *name) {
  g_autofree char *file = g_strconcat(name, ".jsonl", NULL), *text = load_data(file);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
  for (char **line = lines + 1; line[1]; line++) {
    g_autoptr(json_object) request = parse_json(*line);
    guint32 turn = (guint32)ply_json_number(M(request, "turn"));
    g_autoptr(PlyMatch) at = ply_timeline_seek(ply_scenario_main_line(scenario), turn);
    g_assert_cmpuint(at->state->tick, ==, turn);
    assert_same_board(ply_battle_of(at->state), M(request, "board"));
  }
  g_assert_true(ply_state_is_over(ply_scenario_end(scenario)->state));
}

/* A last move is the true one, or else it fits, and is said to be inferred. */
static void assert_true_deaths(const PlyScenario *scenario, json_object *truth, gboolean is_exact) {
  const PlyState *end = ply_scenario_end(scenario)->state;
  for (guint i = 0; i < ply_json_count(M(truth, "deaths")); i++) {
    json_object *death = ply_json_item(M(truth, "deaths"), i);
    const char *name = ply_json_text(M(death, "snake"));
    const PlyStatus *status = &end->players[seat_named(ply_battle_of(end), name)];
    const char *move = ply_move_name(status->last_move);
    const char *cause = end->game->causes[status->cause - 1].name;
    const PlyBookmark *mark = ply_branch_find_bookmark(
        ply_scenario_branch(scenario, 0), (guint32)ply_json_number(M(death, "turn")) - 1);
    if (mark && strstr(mark->note, name)) {
      g_assert_false(is_exact);
      g_assert_true(lists(M(death, "possibleMoves"), move));
      g_assert_true(lists(M(death, "possibleCauses"), cause));
      ply_test_assert_matches(mark->note, "*was inferred*");
    } else {
      g_assert_cmpstr(move, ==, ply_json_text(M(death, "move")));
      g_assert_cmpstr(cause, ==, ply_json_text(M(death, "cause")));
    }
  }
}

static void check_game(const char *name, const char *suffix, gboolean is_exact) {
  g_autofree char *file = g_strconcat(name, suffix, NULL), *text = load_data(file);
  g_autofree char *truth_file = g_strconcat(name, ".truth.json", NULL);
  g_autofree char *truth_text = load_data(truth_file);
  g_autoptr(json_object) truth = parse_json(truth_text);
  g_autoptr(PlyScenario) scenario = import(text);
  assert_replays(scenario, name);
  assert_true_deaths(scenario, truth, is_exact);
}

static void test_output(void) {
  const char *names[] = {"constrictor", "duel", "four", "royale", "solo", "wrapped"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    check_game(names[i], ".jsonl", FALSE);
}

static void test_frames(void) {
  check_game("four", ".frames.json", TRUE);
  check_game("constrictor", ".frames.json", TRUE);
}

/* With no size and no rules, backwards, and each twice. */
static void test_bare_frames(void) {
  g_autofree char *text = load_data("constrictor.frames.json");
  g_autoptr(json_object) root = parse_json(text);
  g_autoptr(GString) events = g_string_new(NULL);
  for (guint i = 2 * ply_json_count(M(root, "Frames")); i-- > 0;)
    g_string_append_printf(events, "{\"Type\":\"frame\",\"Data\":%s}\n",
                           ply_json_line(ply_json_item(M(root, "Frames"), i / 2)));
  g_autoptr(PlyScenario) scenario = import(events->str);
  assert_replays(scenario, "constrictor");
  ply_test_assert_matches(scenario->notes->pdata[0],
                          "*11x11 was inferred*constrictor was inferred*");
}

static void test_old_releases(void) {
  g_autofree char *older = load_data("duel-v1.0.25.jsonl"), *old = load_data("duel-v1.1.20.jsonl");
  g_autoptr(PlyScenario) late_start = import(older), early_end = import(old);
  assert_replays(late_start, "duel-v1.0.25");
  g_assert_cmpuint(ply_timeline_first(ply_scenario_main_line(late_start)), ==, 1);
  assert_replays(early_end, "duel-v1.1.20");
  g_autoptr(json_object) result = parse_json(strrchr(g_strchomp(old), '\n'));
  const PlyState *end = ply_scenario_end(early_end)->state;
  int winner = seat_named(ply_battle_of(end), ply_json_text(M(result, "winnerName")));
  g_assert_cmpint(end->players[winner].outcome, ==, PLY_WON);
  ply_test_assert_matches(early_end->notes->pdata[0], "*snake 1 *inferred*snake 2 *inferred*");
}

static char *replace(const char *text, const char *old, const char *new) {
  GString *changed = g_string_new(text);
  g_assert_cmpuint(g_string_replace(changed, old, new, 1), ==, 1);
  return g_string_free(changed, FALSE);
}

static void assert_change_refused(const char *text, const char *old, const char *new,
                                  const char *pattern) {
  g_autofree char *changed = replace(text, old, new);
  ply_test_refused(changed, pattern);
}

static void test_damaged_games(void) {
  g_autofree char *text = load_data("duel.jsonl");
  assert_change_refused(text, "\"health\":99", "\"health\":98",
                        "test:3: turn 1 does not follow from turn 0*the health of snake ? (*");
  assert_change_refused(text, "\"turn\":3", "\"turn\":4", "test:5: turn 4 comes after turn 2*");
  assert_change_refused(text, "\"turn\":3,", "\"turn\":3,,", "test:5: this is not valid JSON*");
  assert_change_refused(text, "\"turn\":3,\"board\":{\"height\":11",
                        "\"turn\":3,\"board\":{\"height\":12",
                        "test:5: the board changes its size*");
  strstr(text, "\"turn\":9")[0] = '\0';
  g_autoptr(PlyScenario) cut = ply_test_scenario(text);
  g_assert_cmpuint(ply_scenario_end(cut)->state->tick, ==, 8);
  ply_test_assert_matches(cut->notice, "test: The file is cut short, so the game stops at turn 8.");
  strstr(text, "\"turn\":0")[0] = '\0';
  ply_test_refused(text, "test:1: The file is cut short*");
  g_autofree char *frames = load_data("four.frames.json");
  frames[20000] = '\0';
  ply_test_refused(frames, "test:1: the file is cut short*");
}

#define SNAKE(members) "{\"board\":{\"width\":5,\"height\":3,\"snakes\":[{" members "}]}}"
#define BODY "\"body\":[{\"x\":1,\"y\":0},{\"x\":0,\"y\":0}]"

static void test_untidy_request(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario(
      "// From a log\n{'game': {'Ruleset': {'name': 'duel', 'damagePerTurn': '0'}, 'map': ''},\n"
      " 'turn': 12, 'you': {'ID': 'b', 'body': []},\n"
      " 'board': {'width': 4, 'height': 3, 'food': [{'X': 1, 'Y': 0}, {'x': 9, 'y': 0}],\n"
      "  'hazards': [{'x': 0, 'y': 2}, {'x': 0, 'y': 2}, {'x': 0, 'y': 3}], 'Snakes': [\n"
      "  {'ID': 'a', 'Name': '\\u003cA\\n', 'Health': 5, 'latency': null, 'length': 9, " BODY "},\n"
      "  {'id': 'b', 'health': '80', 'body': [[3, 2], [3, 0], [4, 0],]}]}}");
  g_autoptr(GString) text = g_string_new(NULL);
  const PlyState *state = ply_scenario_end(scenario)->state;
  ply_state_write(state, text);
  g_assert_cmpstr(text->str, ==,
                  "tick: 12\nboard:\n. . . .\n. . . .\n> 1 . .\n"
                  "hazards:\n2 . . .\n. . . .\n. . . .\nfood: 1,0\n"
                  "snake 1: <A\nid 1: a\nhealth 1: 5\n"
                  "id 2: b\nhealth 2: 80\nbody 2: 3,2 3,0\nstacked 2: 1\n");
  g_assert_cmpint(ply_scenario_default_seat(scenario), ==, 1);
  g_assert_cmpint(ply_state_rule(state, PLY_BATTLE_HAZARD_DAMAGE), ==, 0);
  ply_test_assert_matches(scenario->notice, "*“duel” is played as standard*Snake 2 has pieces off "
                                            "the board*Food that is off the board*");
}

static void test_refused_requests(void) {
  ply_test_refused(SNAKE(BODY), "test:1: Snake 1: “health” must be*");
  ply_test_refused(SNAKE("\"health\":9"), "test:1: Snake 1: It needs a “body”*");
  ply_test_refused(SNAKE("\"health\":9,\"body\":[{\"x\":1}]"), "*Item 1 of “body” must be a cell*");
  ply_test_refused(SNAKE("\"health\":0," BODY), "test:1: No snake is alive*");
  ply_test_refused(SNAKE("\"health\":9,\"body\":{\"data\":[]}"), "*the API of 2018*");
  ply_test_refused("{\"snakes\":[{\"coords\":[[1,1]]}]}", "*the API of 2017*");
  ply_test_refused(SNAKE("},{},{},{},{},{},{},{},{"), "*9 snakes, and the limit is 8*");
  ply_test_refused("{\"board\":{\"snakes\":[]}}", "*needs a “width” and a “height”*");
  ply_test_refused("{\"board\":{\"width\":99,\"height\":9}}", "*from 3 to 50*");
  ply_test_refused("{\"state\":" SNAKE("\"health\":9," BODY) ",\"expected\":[\"north\"]}",
                   "test:1: Test 1: *north*");
  g_autofree char *blanks = g_strnfill(16 << 20, ' ');
  g_autofree char *huge = g_strconcat(SNAKE(BODY), blanks, NULL);
  ply_test_refused(huge, "*the limit is 16 MiB*");
  g_autofree char *lists = g_strnfill(2 << 20, '[');
  g_autofree char *crowded = g_strconcat(SNAKE(BODY), lists, NULL);
  ply_test_refused(crowded, "*the limit is 16 MiB*");
}

static void test_parts_follow_their_file(void) {
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
  g_autofree char *second = g_strconcat(path, "#2", NULL);
  g_autoptr(GFile) file = g_file_new_for_path(second);
  for (const char *const *title = (const char *const[]){"One", "Two", NULL}; *title; title++) {
    g_autofree char *test =
        g_strdup_printf("{\"comment\":\"%s\",\"allowed_moves\":[\"up\"],\"payload\":" SNAKE(
                            "\"health\":9," BODY) "}\n",
                        *title);
    g_autofree char *both = g_strconcat(test, test, NULL);
    g_assert_true(g_file_set_contents(path, both, -1, NULL));
    g_autoptr(PlyScenario) part = ply_scenario_load(file, "test#2", NULL, NULL);
    g_assert_cmpstr(part->title, ==, *title);
  }
  g_unlink(path);
}

/* The engine's own request is the answer, but for the order of its food. */
static void test_export(void) {
  g_autofree char *text = load_data("royale.jsonl");
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  g_autoptr(json_object) theirs = parse_json(lines[12]);
  g_autoptr(PlyScenario) scenario = import(lines[12]);
  const PlyState *state = ply_scenario_end(scenario)->state;
  g_autofree char *written =
      state->game->formats[0]->write(state, ply_scenario_default_seat(scenario), NULL);
  g_autoptr(json_object) ours = parse_json(written);
  assert_same_board(ply_battle_of(state), M(ours, "board"));
  g_assert_true(json_object_equal(M(ours, "turn"), M(theirs, "turn")));
  g_assert_true(json_object_equal(M(M(M(ours, "game"), "ruleset"), "settings"),
                                  M(M(M(theirs, "game"), "ruleset"), "settings")));
  const char *members[] = {"id", "name", "health", "body", "head", "length"};
  for (gsize i = 0; i < G_N_ELEMENTS(members); i++)
    g_assert_true(
        json_object_equal(M(M(ours, "you"), members[i]), M(M(theirs, "you"), members[i])));
}

void add_import_tests(void) {
  g_test_add_func("/battlesnake/import/output", test_output);
  g_test_add_func("/battlesnake/import/frames", test_frames);
  g_test_add_func("/battlesnake/import/bare-frames", test_bare_frames);
  g_test_add_func("/battlesnake/import/old-releases", test_old_releases);
  g_test_add_func("/battlesnake/import/damaged-games", test_damaged_games);
  g_test_add_func("/battlesnake/import/untidy-request", test_untidy_request);
  g_test_add_func("/battlesnake/import/refused-requests", test_refused_requests);
  g_test_add_func("/battlesnake/import/parts", test_parts_follow_their_file);
  g_test_add_func("/battlesnake/import/export", test_export);
}
