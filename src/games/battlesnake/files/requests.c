/* A request for each turn: a bot's own log, or the command line's output. */
#include "games/battlesnake/files/import.h"
#include "games/battlesnake/files/inference.h"

static gboolean next_has(const PlyImport *import, const char *name) {
  return import->at < import->end && ply_api_has(import->at->json, name);
}

static const char *game_id_of(json_object *request) {
  return ply_json_text(ply_api_member(ply_api_member(request, "game"), "id"));
}

/* By how many turns the next value follows the one before it in the same game; or -1. */
static int count_turns_to_next(const PlyImport *import) {
  guint32 before = 0, after = 0;
  if (!next_has(import, "board") || !ply_api_read_turn(import->at[-1].json, &before, NULL) ||
      !ply_api_read_turn(import->at->json, &after, NULL) ||
      g_strcmp0(game_id_of(import->at[-1].json), game_id_of(import->at->json)) != 0)
    return -1;
  return (int)after - (int)before;
}

static gboolean take_request(PlyImport *import, PlySavedGame *record, GError **error) {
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
static void take_obituary(PlyImport *import, PlySavedGame *record) {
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
static gboolean adds_nothing(const PlyImport *import, const PlySavedGame *record, int turns) {
  const PlyState *first = &ply_record_turn(record, 0)->battle->state;
  return (first->n_players > 1 && last_turn(record)->battle->state.n_players < 2) ||
         (turns == 0 && json_object_equal(ply_api_member(import->at[-1].json, "board"),
                                          ply_api_member(import->at->json, "board")));
}

static void note_cut(PlyImport *import, PlySavedGame *record) {
  ply_api_notice(record->notice, _("The file is cut short, so the game stops at turn %u."),
                 last_turn(record)->battle->state.tick);
  import->cut_line = 0;
}

/* A bot's own log of its requests. Those that do not follow on begin another game or position. */
gboolean ply_import_log(PlyImport *import, GError **error) {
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
  return ply_import_add(import, &record, ply_record_find_you(&record), "", error);
}

/* The command line's output: the game, a request for each turn, and the result. */
gboolean ply_import_output(PlyImport *import, GError **error) {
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
  return ply_import_add(import, &record, ply_record_find_you(&record), "", error);
}

static int compare_games(gconstpointer a, gconstpointer b, gpointer ranks) {
  const char *first = game_id_of(((const PlyJsonValue *)a)->json);
  const char *second = game_id_of(((const PlyJsonValue *)b)->json);
  return GPOINTER_TO_INT(g_hash_table_lookup(ranks, first != NULL ? first : "")) -
         GPOINTER_TO_INT(g_hash_table_lookup(ranks, second != NULL ? second : ""));
}

/* A bot's log may hold its replies too, and the requests of several games that ran at once. */
void ply_import_tidy_log(GArray *values) {
  g_autoptr(GHashTable) ranks = g_hash_table_new(g_str_hash, g_str_equal);
  PlyJsonValue *all = (PlyJsonValue *)values->data;
  guint count = 0;
  for (guint i = 0; i < values->len; i++)
    if (ply_is_wrapped_test(all[i].json) || ply_api_has(all[i].json, "ruleset"))
      return;
  for (guint i = 0; i < values->len; i++) {
    PlyJsonValue value = all[i];
    const char *id = game_id_of(value.json) != NULL ? game_id_of(value.json) : "";
    if (!ply_api_has(value.json, "board"))
      continue;
    if (!g_hash_table_contains(ranks, id))
      g_hash_table_insert(ranks, (gpointer)id, GUINT_TO_POINTER(i));
    all[i] = all[count];
    all[count++] = value;
  }
  if (count > 0)
    g_array_sort_with_data(g_array_set_size(values, count), compare_games, ranks);
}
