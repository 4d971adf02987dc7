#include "games/battlesnake/files/record.h"

static void clear_turn(gpointer turn) {
  g_free(((PlyRecordedTurn *)turn)->battle);
}

PlySavedGame ply_record_new(void) {
  return (PlySavedGame){ply_api_game_defaults(), ply_array_new(sizeof(PlyRecordedTurn), clear_turn),
                        .notice = g_string_new(NULL)};
}

void ply_record_clear(PlySavedGame *record) {
  g_array_unref(record->turns);
  g_string_free(record->notice, TRUE);
}

static gboolean add_turn(PlySavedGame *record, PlyRecordedTurn turn, GError **error) {
  if (turn.battle == NULL)
    return FALSE;
  g_array_append_val(record->turns, turn);
  return record->turns->len <= PLY_MAX_RECORDED_TURNS ||
         ply_fail(error, _("The game is too long: the limit is %d turns."), PLY_MAX_RECORDED_TURNS);
}

gboolean ply_record_add_request(PlySavedGame *record, json_object *request, int line,
                                GError **error) {
  PlyRecordedTurn turn = {ply_api_read_request(request, &record->game, record->notice, error),
                          ply_api_member(ply_api_member(request, "board"), "snakes"),
                          ply_api_member(request, "you"), line};
  return add_turn(record, turn, error);
}

gboolean ply_record_add_frame(PlySavedGame *record, json_object *frame, int line, GError **error) {
  guint32 tick = 0;
  if (!ply_api_read_turn(frame, &tick, error))
    return FALSE;
  PlyRecordedTurn turn = {ply_api_read_board(&record->game, frame, record->notice, error),
                          ply_api_member(frame, "snakes"), NULL, line};
  if (turn.battle == NULL)
    g_prefix_error(error, _("Turn %u: "), tick);
  else
    turn.battle->state.tick = tick;
  return add_turn(record, turn, error);
}

static int reach_of(json_object *cells, guint first) {
  int reach = 0, x = 0, y = 0;
  for (guint i = first; i < ply_json_count(cells); i++)
    if (ply_api_to_cell(ply_json_item(cells, i), &x, &y))
      reach = MAX(reach, MAX(x, y));
  return reach;
}

/* The head of a dead snake may be off the board. */
static int reach_of_frame(json_object *frame) {
  json_object *snakes = ply_api_member(frame, "snakes");
  int reach = reach_of(ply_api_member(frame, "food"), 0);
  for (guint i = 0; i < ply_json_count(snakes); i++) {
    json_object *snake = ply_json_item(snakes, i);
    int own = reach_of(ply_api_member(snake, "body"), ply_api_member(snake, "death") != NULL);
    reach = MAX(reach, own);
  }
  return reach;
}

void ply_record_guess_size(PlySavedGame *record, const GPtrArray *frames) {
  static const int usual[] = {7, 11, 19, 25, PLY_BATTLE_MAX_SIDE};
  const int *side = usual;
  if (record->game.setup.width > 0)
    return;
  for (guint i = 0; i < frames->len; i++)
    while (*side < PLY_BATTLE_MAX_SIDE && *side <= reach_of_frame(frames->pdata[i]))
      side++;
  record->game.setup.width = record->game.setup.height = *side;
  ply_api_notice(record->notice, _("The file gives no size, so %dx%d was inferred."), *side, *side);
}

static int compare_turns(gconstpointer a, gconstpointer b) {
  return (int)((const PlyRecordedTurn *)a)->battle->state.tick -
         (int)((const PlyRecordedTurn *)b)->battle->state.tick;
}

void ply_record_sort(PlySavedGame *record) {
  g_array_sort(record->turns, compare_turns);
  for (guint i = record->turns->len; i-- > 1;)
    if (compare_turns(ply_record_turn(record, i), ply_record_turn(record, i - 1)) == 0)
      g_array_remove_index(record->turns, i);
}
