/* Requests or frames that come with the moves that are expected. */
#include "base/text.h"
#include "games/battlesnake/files/import.h"

static json_object *first_of(json_object *object, const char *const *names) {
  while (names[1] != NULL && !ply_api_has(object, *names))
    names++;
  return ply_api_member(object, *names);
}
#define FIRST_OF(object, ...) first_of(object, (const char *const[]){__VA_ARGS__, NULL})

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

static gboolean add_test(PlyImport *import, PlySavedGame *record, int seat, json_object *test,
                         GError **error) {
  g_autoptr(GString) lines = g_string_new(NULL);
  const char *title = ply_json_text(FIRST_OF(test, "comment", "description"));
  g_autofree char *valid = g_utf8_make_valid(title != NULL ? title : "", -1);
  g_autofree char *line = ply_text_one_line(valid);
  g_string_append_printf(lines, "title: %s\n", line);
  return write_expectation(FIRST_OF(test, "expected", "allowed_moves", "expectedResult"), seat,
                           lines, error) &&
         ply_import_add(import, record, seat, lines->str, error);
}

static gboolean read_wrapped_test(PlyImport *import, json_object *test, GError **error) {
  g_auto(PlySavedGame) record = ply_record_new();
  return ply_record_add_request(&record, FIRST_OF(test, "state", "payload"), import->line, error) &&
         add_test(import, &record, ply_record_find_you(&record), test, error);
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

static gboolean read_framed_test(PlyImport *import, json_object *test, GError **error) {
  g_auto(PlySavedGame) record = ply_record_new();
  g_autoptr(GPtrArray) frames = g_ptr_array_new();
  int seat = 0;
  g_ptr_array_add(frames, find_tested_frame(test));
  if (frames->pdata[0] == NULL)
    return ply_fail(error, _("No frame has the turn that “frameToTest” gives."));
  if (!ply_record_read_game(ply_api_member(test, "game"), &record, error))
    return FALSE;
  ply_record_guess_size(&record, frames);
  if (!ply_record_add_frame(&record, frames->pdata[0], import->line, error))
    return FALSE;
  int last = ply_record_turn(&record, 0)->battle->state.n_players - 1;
  if (!ply_api_to_int(ply_api_member(test, "snakeToTest"), &seat) || seat < 0 || seat > last)
    return ply_fail(error, _("“%s” must be a whole number from %d to %d."), "snakeToTest", 0, last);
  return add_test(import, &record, seat, test, error);
}

gboolean ply_is_wrapped_test(json_object *value) {
  return ply_api_has(value, "state") || ply_api_has(value, "payload") ||
         ply_api_has(value, "frameToTest");
}

static gboolean read_test(PlyImport *import, json_object *test, GError **error) {
  gboolean is_read = ply_api_has(test, "frames") ? read_framed_test(import, test, error)
                                                 : read_wrapped_test(import, test, error);
  if (!is_read)
    g_prefix_error(error, _("Test %u: "), import->translations->len + 1);
  return is_read;
}

gboolean ply_import_tests(PlyImport *import, GError **error) {
  json_object *value = import->at++->json, *list = ply_api_member(value, "tests");
  for (guint i = 0; i < (list != NULL ? ply_json_count(list) : 1); i++)
    if (!read_test(import, list != NULL ? ply_json_item(list, i) : value, error))
      return FALSE;
  return TRUE;
}
