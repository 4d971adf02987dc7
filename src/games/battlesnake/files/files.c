/* Tells the kinds of file apart, by the members of their values. */
#include "games/battlesnake/files/files.h"

#include "base/text.h"
#include "games/battlesnake/files/address.h"
#include "games/battlesnake/files/inference.h"
#include "games/battlesnake/files/replay.h"
#include "games/battlesnake/files/values.h"

#define MAX_SCENARIOS 1000

typedef struct {
  const PlyJsonValue *at, *end;
  int cut_line;
  int line; /* of what is being read, for an error */
  GArray *translations;
} FileImport;

static gboolean has(json_object *object, const char *name) {
  return ply_api_member(object, name) != NULL;
}

static json_object *first_of(json_object *object, const char *const *names) {
  while (names[1] != NULL && !has(object, *names))
    names++;
  return ply_api_member(object, *names);
}
#define FIRST_OF(object, ...) first_of(object, (const char *const[]){__VA_ARGS__, NULL})

static gboolean next_has(const FileImport *import, const char *name) {
  return import->at < import->end && has(import->at->json, name);
}

/* `lines` are those that the scenario has besides its game. */
static gboolean add_scenario(FileImport *import, PlySavedGame *record, int seat, const char *lines,
                             GError **error) {
  g_autoptr(GString) text = g_string_new(lines);
  if (import->translations->len == MAX_SCENARIOS)
    return ply_fail(error, _("A file may hold %d positions, tests or games at most."),
                    MAX_SCENARIOS);
  if (!ply_record_write(record, text, &import->line, error))
    return FALSE;
  g_string_append_printf(text, "seat: %d\n", seat + 1);
  PlyImported translation = {g_string_free(g_steal_pointer(&text), FALSE),
                             record->notice->len > 0 ? g_strdup(record->notice->str) : NULL,
                             ply_record_turn(record, 0)->line};
  g_array_append_val(import->translations, translation);
  return TRUE;
}

static int find_you(PlySavedGame *record) {
  const PlyRecordedTurn *first = ply_record_turn(record, 0);
  int seat = ply_api_find_seat(first->battle, first->you);
  if (seat == PLY_NO_SEAT && first->you != NULL && record->turns->len == 1)
    ply_api_notice(record->notice, _("“you” is not on the board, so snake 1 is watched."));
  return MAX(seat, 0);
}

/* Tests. */

static gboolean write_expectation(json_object *expected, int seat, GString *lines, GError **error) {
  gboolean is_list = json_object_is_type(expected, json_type_array);
  PlyMoveSet moves = 0;
  for (guint i = 0; i < (is_list ? ply_json_count(expected) : expected != NULL); i++) {
    json_object *item = is_list ? ply_json_item(expected, i) : expected;
    PlyMove move = PLY_NO_MOVE;
    if (!ply_move_parse(ply_json_text(item) != NULL ? ply_json_text(item) : ply_json_line(item),
                        PLY_DIRECTIONS, &move, error))
      return FALSE;
    moves |= PLY_MOVE_BIT(move);
  }
  if (moves == 0)
    return ply_fail(error, _("It expects no move. Give a list such as [\"up\", \"left\"]."));
  g_string_append_printf(lines, "expect %d: move", seat + 1);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (ply_moves_have(moves, move))
      g_string_append_printf(lines, " %s%s", ply_move_name(move), moves >> move > 1 ? " or" : "\n");
  return TRUE;
}

static gboolean add_test(FileImport *import, PlySavedGame *record, int seat, json_object *test,
                         GError **error) {
  g_autoptr(GString) lines = g_string_new(NULL);
  const char *title = ply_json_text(FIRST_OF(test, "comment", "description"));
  g_autofree char *valid = g_utf8_make_valid(title != NULL ? title : "", -1);
  g_autofree char *line = ply_text_one_line(valid);
  g_string_append_printf(lines, "title: %s\n", line);
  return write_expectation(FIRST_OF(test, "expected", "allowed_moves", "expectedResult"), seat,
                           lines, error) &&
         add_scenario(import, record, seat, lines->str, error);
}

static gboolean read_wrapped_test(FileImport *import, json_object *test, GError **error) {
  g_auto(PlySavedGame) record = ply_record_new();
  return ply_record_add_request(&record, FIRST_OF(test, "state", "payload"), import->line, error) &&
         add_test(import, &record, find_you(&record), test, error);
}

static gboolean read_game_with_size(json_object *game, PlySavedGame *record, GError **error) {
  return ply_api_read_game(game, &record->game, record->notice, error) &&
         (!has(game, "width") || ply_api_read_size(game, &record->game, error));
}

static json_object *find_tested_frame(json_object *test) {
  json_object *frames = ply_api_member(test, "frames");
  int wanted = -1, turn = -1;
  ply_api_to_int(ply_api_member(test, "frameToTest"), &wanted);
  for (guint i = 0; i < ply_json_count(frames); i++)
    if (ply_api_to_int(ply_api_member(ply_json_item(frames, i), "turn"), &turn) && turn == wanted)
      return ply_json_item(frames, i);
  return NULL;
}

static gboolean read_framed_test(FileImport *import, json_object *test, GError **error) {
  g_auto(PlySavedGame) record = ply_record_new();
  g_autoptr(GPtrArray) frames = g_ptr_array_new();
  int seat = 0;
  g_ptr_array_add(frames, find_tested_frame(test));
  if (frames->pdata[0] == NULL)
    return ply_fail(error, _("No frame has the turn that “frameToTest” gives."));
  if (!read_game_with_size(ply_api_member(test, "game"), &record, error))
    return FALSE;
  ply_record_guess_size(&record, frames);
  if (!ply_record_add_frame(&record, frames->pdata[0], import->line, error))
    return FALSE;
  int last = ply_record_turn(&record, 0)->battle->state.n_players - 1;
  if (!ply_api_to_int(ply_api_member(test, "snakeToTest"), &seat) || seat < 0 || seat > last)
    return ply_fail(error, _("“%s” must be a whole number from %d to %d."), "snakeToTest", 0, last);
  return add_test(import, &record, seat, test, error);
}

static gboolean is_test(json_object *value) {
  return has(value, "state") || has(value, "payload") || has(value, "frameToTest");
}

static gboolean read_test(FileImport *import, json_object *test, GError **error) {
  gboolean is_read = has(test, "frames") ? read_framed_test(import, test, error)
                                         : read_wrapped_test(import, test, error);
  if (!is_read)
    g_prefix_error(error, _("Test %u: "), import->translations->len + 1);
  return is_read;
}

static gboolean read_tests(FileImport *import, GError **error) {
  json_object *value = import->at++->json, *list = ply_api_member(value, "tests");
  for (guint i = 0; i < (list != NULL ? ply_json_count(list) : 1); i++)
    if (!read_test(import, list != NULL ? ply_json_item(list, i) : value, error))
      return FALSE;
  return TRUE;
}

/* Requests. */

static const char *game_id_of(json_object *request) {
  return ply_json_text(ply_api_member(ply_api_member(request, "game"), "id"));
}

/* By how many turns the next value follows the one before it in the same game; or -1. */
static int count_turns_to_next(const FileImport *import) {
  guint32 before = 0, after = 0;
  if (!next_has(import, "board") || !ply_api_read_turn(import->at[-1].json, &before, NULL) ||
      !ply_api_read_turn(import->at->json, &after, NULL) ||
      g_strcmp0(game_id_of(import->at[-1].json), game_id_of(import->at->json)) != 0)
    return -1;
  return (int)after - (int)before;
}

static gboolean take_request(FileImport *import, PlySavedGame *record, GError **error) {
  import->line = import->at->line;
  return ply_record_add_request(record, import->at++->json, import->line, error);
}

static PlyRecordedTurn *last_turn(const PlySavedGame *record) {
  return ply_record_turn(record, record->turns->len - 1);
}

/* An /end for a snake that has died, which comes only once the others have finished the game. */
static gboolean tells_of_death(const PlySavedGame *record, json_object *request) {
  json_object *snakes = ply_api_member(ply_api_member(request, "board"), "snakes");
  const PlyRecordedTurn *last = last_turn(record);
  int seat = ply_api_find_seat(last->battle, ply_api_member(ply_api_member(request, "you"), "id"));
  for (guint i = 0; i < ply_json_count(snakes); i++)
    if (ply_api_find_seat(last->battle, ply_api_member(ply_json_item(snakes, i), "id")) == seat)
      return FALSE;
  return seat != PLY_NO_SEAT;
}

/* The command line numbers /end one turn late. If the others have moved once, it is the very next
 * position. Otherwise it only shows how the bot's snake died. */
static void take_obituary(FileImport *import, PlySavedGame *record) {
  json_object *request = import->at->json;
  const PlyBattle *before = last_turn(record)->battle;
  guint count = record->turns->len;
  gboolean is_next = count_turns_to_next(import) == 2;
  is_next &= take_request(import, record, NULL);
  PlyBattle *after = last_turn(record)->battle;
  for (int seat = 0; is_next && seat < after->state.n_players; seat++) {
    int earlier = ply_battle_find_again(after, seat, before);
    is_next = earlier != PLY_NO_SEAT &&
              ply_battle_move_between(before, ply_battle_head(before, earlier),
                                      ply_battle_head(after, seat)) != PLY_NO_MOVE;
  }
  if (is_next) {
    after->state.tick--;
  } else {
    g_array_set_size(record->turns, count);
    record->obituary = ply_api_member(request, "you");
  }
}

/* /start repeats turn 0, and the winner is sent its last position once more. */
static gboolean adds_nothing(const FileImport *import, const PlySavedGame *record, int turns) {
  const PlyState *first = &ply_record_turn(record, 0)->battle->state;
  return (first->n_players > 1 && last_turn(record)->battle->state.n_players < 2) ||
         (turns == 0 && json_object_equal(ply_api_member(import->at[-1].json, "board"),
                                          ply_api_member(import->at->json, "board")));
}

static void note_cut(FileImport *import, PlySavedGame *record) {
  ply_api_notice(record->notice, _("The file is cut short, so the game stops at turn %u."),
                 last_turn(record)->battle->state.tick);
  import->cut_line = 0;
}

/* A bot's own log of its requests. Those that do not follow on begin another game or position. */
static gboolean read_requests(FileImport *import, GError **error) {
  g_auto(PlySavedGame) record = ply_record_new();
  if (!take_request(import, &record, error))
    return FALSE;
  for (int turns; record.obituary == NULL && (turns = count_turns_to_next(import)) >= 0;) {
    if (adds_nothing(import, &record, turns))
      import->at++;
    else if (turns > 1 && tells_of_death(&record, import->at->json))
      take_obituary(import, &record);
    else if (turns != 1)
      break;
    else if (!take_request(import, &record, error))
      return FALSE;
  }
  if (import->at == import->end && import->cut_line > 0 && record.turns->len > 1)
    note_cut(import, &record);
  return add_scenario(import, &record, find_you(&record), "", error);
}

/* The command line's output: the game, a request for each turn, and the result. */
static gboolean read_output(FileImport *import, GError **error) {
  g_auto(PlySavedGame) record = ply_record_new();
  if (!ply_api_read_game(import->at++->json, &record.game, record.notice, error))
    return FALSE;
  while (next_has(import, "board"))
    if (!take_request(import, &record, error))
      return FALSE;
  if (record.turns->len == 0)
    return ply_fail(error, _("The file is cut short: it has a game’s rules, but no turn."));
  if (next_has(import, "isDraw") || next_has(import, "winnerId"))
    record.result = import->at++->json;
  else
    note_cut(import, &record);
  return add_scenario(import, &record, find_you(&record), "", error);
}

/* Frames. */

/* A value holds a page of frames, an event with one, or one frame alone. */
static void collect_frames(json_object *value, GPtrArray *frames) {
  json_object *page = ply_api_member(value, "frames");
  json_object *frame = has(value, "data") ? ply_api_member(value, "data") : value;
  for (guint i = 0; i < ply_json_count(page); i++)
    g_ptr_array_add(frames, ply_json_item(page, i));
  if (has(frame, "snakes"))
    g_ptr_array_add(frames, frame);
}

static gboolean read_frames(FileImport *import, GError **error) {
  g_auto(PlySavedGame) record = ply_record_new();
  g_autoptr(GPtrArray) frames = g_ptr_array_new();
  for (; import->at < import->end; import->at++) {
    json_object *value = import->at->json;
    if (!read_game_with_size(has(value, "game") ? ply_api_member(value, "game") : value, &record,
                             error))
      return FALSE;
    collect_frames(value, frames);
  }
  if (frames->len == 0)
    return ply_fail(error, _("It holds no position: there is no “board”, and no frame."));
  ply_record_guess_size(&record, frames);
  for (guint i = 0; i < frames->len; i++)
    if (!ply_record_add_frame(&record, frames->pdata[i], import->line, error))
      return FALSE;
  ply_record_sort(&record);
  return add_scenario(import, &record, 0, "", error);
}

static gboolean read_next(FileImport *import, GError **error) {
  json_object *value = import->at->json;
  import->line = import->at->line;
  if (is_test(value) || has(value, "tests"))
    return read_tests(import, error);
  if (has(value, "board"))
    return read_requests(import, error);
  if (has(value, "ruleset") && !has(value, "width"))
    return read_output(import, error);
  if (has(ply_json_item(ply_api_member(value, "snakes"), 0), "coords"))
    return ply_fail(error, _("This is the API of 2017, in which y points down. Only the API of "
                             "2020 and later can be read."));
  return read_frames(import, error);
}

static gboolean read_all(FileImport *import, GError **error) {
  while (import->at < import->end)
    if (!read_next(import, error))
      return FALSE;
  import->line = MAX(import->cut_line, 1);
  if (import->cut_line > 0)
    return ply_fail(error, _("the file is cut short: it ends in the middle of its JSON"));
  return import->translations->len > 0 || ply_fail(error, _("Its list of tests is empty."));
}

static int compare_games(gconstpointer a, gconstpointer b, gpointer ranks) {
  const char *first = game_id_of(((const PlyJsonValue *)a)->json);
  const char *second = game_id_of(((const PlyJsonValue *)b)->json);
  return GPOINTER_TO_INT(g_hash_table_lookup(ranks, first != NULL ? first : "")) -
         GPOINTER_TO_INT(g_hash_table_lookup(ranks, second != NULL ? second : ""));
}

/* A bot's log may hold its replies too, and the requests of several games that ran at once. */
static void tidy_log(GArray *values) {
  g_autoptr(GHashTable) ranks = g_hash_table_new(g_str_hash, g_str_equal);
  PlyJsonValue *all = (PlyJsonValue *)values->data;
  guint count = 0;
  for (guint i = 0; i < values->len; i++)
    if (is_test(all[i].json) || has(all[i].json, "ruleset"))
      return;
  for (guint i = 0; i < values->len; i++) {
    PlyJsonValue value = all[i];
    const char *id = game_id_of(value.json) != NULL ? game_id_of(value.json) : "";
    if (!has(value.json, "board"))
      continue;
    if (!g_hash_table_contains(ranks, id))
      g_hash_table_insert(ranks, (gpointer)id, GUINT_TO_POINTER(i));
    all[i] = all[count];
    all[count++] = value;
  }
  if (count > 0)
    g_array_sort_with_data(g_array_set_size(values, count), compare_games, ranks);
}

static gboolean translate(const char *text, const char *source, GArray *translations,
                          GError **error) {
  FileImport import = {.translations = translations};
  g_autoptr(GArray) values = ply_values_read(text, source, &import.cut_line, error);
  if (values == NULL)
    return FALSE;
  tidy_log(values);
  import.at = (const PlyJsonValue *)values->data;
  import.end = values->len > 0 ? import.at + values->len : import.at;
  if (read_all(&import, error))
    return TRUE;
  g_prefix_error(error, "%s:%d: ", source, import.line);
  return FALSE;
}

static gboolean matches(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

/* A scenario may quote a request, in a note or in a bot's log. */
static gboolean recognises(const char *text) {
  const char *first = ply_values_find_first(text);
  return *first != '\0' && !matches("^[^\\w\\n]*+game\\h*:\\h*[a-z]+\\b", text) &&
         matches("[\"']((snakes|ruleset|frames)[\"']\\s*:|(board|game)[\"']\\s*:\\s*\\{)", first);
}

static char *write_request(const PlyState *state, int seat, GError **error) {
  g_autoptr(GString) line = g_string_new(NULL);
  if (ply_battle_of(state)->snakes[seat].length == 0)
    return ply_fail_null(error, _("snake %d is not on the board; choose another"), seat + 1);
  ply_api_protocol.web->write(state, seat, &(PlyWebTerms){"plyglass", PLY_API_TIMEOUT_MS}, line);
  g_autoptr(json_object) request = ply_json_parse(line->str, line->len, error);
  return request != NULL ? ply_format_json(request) : NULL;
}

const PlyFormat ply_battle_format = {
    .name = "battlesnake",
    .label = N_("Battlesnake request"),
    .recognises = recognises,
    .write = write_request,
    .translate = translate,
    .suffix = ".json",
    .site = &ply_battle_web_source,
};
