#include "teach/assignment/checker.h"

#include "base/json.h"
#include "bots/bot.h"
#include "bots/protocol/request.h"
#include "document/check.h"
#include "document/format/position-io.h"
#include "teach/assignment/shipped.h"

static const PlyExpectation *expectation_at(const PlyScenario *test, guint index) {
  return &g_array_index(test->expectations, PlyExpectation, index);
}

/* The first that the tested player's next reply does not settle, or NULL. */
static const PlyExpectation *find_obstacle(const PlyScenario *test) {
  int seat = expectation_at(test, 0)->seat;
  for (guint i = 0; i < test->expectations->len; i++) {
    const PlyExpectation *expectation = expectation_at(test, i);
    if (expectation->seat != seat || !ply_state_is_playing(ply_scenario_end(test)->state, seat) ||
        !(ply_expectation_has_moves(expectation) || expectation->kind == PLY_EXPECT_NODES))
      return expectation;
  }
  return NULL;
}

gboolean ply_checker_can_run(const PlyScenario *test) {
  return find_obstacle(test) == NULL;
}

static gboolean note_request(PlyRequest *request, PlyDecision *decision, GError **error) {
  ply_request_write(request, decision, &(PlyRequestTerms){1, TRUE, PLY_BOT_TIMEOUT_MS},
                    request->data);
  decision->turn.move = decision->options[0].move;
  return TRUE;
}

/* A stand-in takes the seat, so that this is the very line that `check` sends. */
static void set_request(json_object *entry, const PlyScenario *test) {
  static const PlyAgent listener = {.name = "listener", .decide = note_request};
  int seat = expectation_at(test, 0)->seat;
  g_autoptr(GString) request = g_string_new(NULL);
  g_autoptr(PlyPlayer) player = ply_player_new_full(&listener, NULL, request, NULL);
  g_autoptr(PlyMatch) match = ply_match_copy(ply_scenario_end(test));
  g_auto(PlyDecision) decision = {0};
  ply_match_set_player(match, seat, player);
  ply_match_decide_move(match, seat, NULL, &decision, NULL);
  ply_json_set_text(entry, "request", request->str);
}

static void set_moves(json_object *entry, PlyMoveSet moves) {
  json_object *list = ply_json_add_array(entry, "moves");
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (ply_moves_have(moves, move))
      ply_json_add_text(list, ply_move_name(move));
}

static void add_expectation(json_object *list, const PlyExpectation *expectation) {
  json_object *entry = ply_json_add_object(list);
  g_autofree char *text = ply_expectation_format(expectation);
  g_autofree char *kind = g_strndup(text, strcspn(text, " "));
  ply_json_set_text(entry, "text", text);
  ply_json_set_text(entry, "kind", kind);
  if (expectation->kind == PLY_EXPECT_NODES)
    ply_json_set_number(entry, "nodes", expectation->nodes);
  else
    set_moves(entry, expectation->moves);
  if (expectation->kind == PLY_EXPECT_SCORE)
    ply_json_set_number(entry, "score", expectation->score);
}

static void describe_decision(json_object *entry, const PlyScenario *test) {
  g_autoptr(GString) board = g_string_new(NULL);
  g_autoptr(GString) note = g_string_new(NULL);
  ply_state_write(ply_scenario_end(test)->state, board);
  for (guint i = 0; i < test->notes->len; i++)
    g_string_append_printf(note, "%s%s", i > 0 ? " " : "", (char *)test->notes->pdata[i]);
  ply_json_set_text(entry, "note", note->str);
  ply_json_set_text(entry, "board", board->str);
  set_request(entry, test);
  set_moves(entry, ply_scenario_game(test)->moves);
  json_object *list = ply_json_add_array(entry, "expectations");
  for (guint i = 0; i < test->expectations->len; i++)
    add_expectation(list, expectation_at(test, i));
}

static void add_test(json_object *list, const PlyAssignmentTest *test) {
  json_object *entry = ply_json_add_object(list);
  const PlyExpectation *obstacle = find_obstacle(test->scenario);
  g_autofree char *label = ply_assignment_test_label(test);
  g_autofree char *needs = obstacle ? ply_expectation_format(obstacle) : NULL;
  ply_json_set_text(entry, "name", label);
  ply_json_set_text(entry, "title", test->scenario->title ? test->scenario->title : "");
  if (obstacle)
    ply_json_set_text(entry, "needs", needs);
  else
    describe_decision(entry, test->scenario);
}

/* Each of the script's messages stands on one line, with no escape. */
static json_object *translate_script(const char *script, const PlyTranslation *translation) {
  json_object *messages = json_object_new_object();
  g_autoptr(GRegex) regex = g_regex_new("\\b_\\(\"([^\"]+)\"\\)", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(regex, script, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *english = g_match_info_fetch(match, 1);
    if (ply_translate(translation, english) != english)
      ply_json_set_text(messages, english, ply_translate(translation, english));
  }
  return messages;
}

void ply_checker_add_files(const GArray *tests, const PlyTranslation *translation,
                           PlyFileSet *files) {
  char *script = ply_shipped_load("", "check.py");
  g_autoptr(json_object) suite = json_object_new_object();
  json_object *list = ply_json_add_array(suite, "tests");
  for (guint i = 0; i < tests->len; i++)
    if (!ply_test_list_get(tests, i)->scenario->is_hidden)
      add_test(list, ply_test_list_get(tests, i));
  ply_json_set_number(suite, "n_hidden", ply_test_list_tally(tests).n_hidden);
  ply_json_set_number(suite, "move_seconds", PLY_BOT_TIMEOUT_MS / 1000.0);
  ply_json_set_number(suite, "start_seconds", PLY_BOT_START_MS / 1000.0);
  ply_json_set_number(suite, "tolerance", PLY_SCORE_TOLERANCE);
  json_object_object_add(suite, "translations", translate_script(script, translation));
  ply_file_set_add_text(files, "", "check.py", script);
  ply_file_set_add_text(files, "", "tests.json", ply_format_json(suite));
}
