#include "games/battlesnake/files/import.h"

#include "games/battlesnake/files/replay.h"

#define MAX_SCENARIOS 1000

gboolean ply_import_add(PlyImport *import, PlySavedGame *record, int seat, const char *lines,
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

int ply_record_find_you(PlySavedGame *record) {
  const PlyRecordedTurn *first = ply_record_turn(record, 0);
  int seat = ply_api_find_seat(first->battle, first->you);
  if (seat == PLY_NO_SEAT && first->you != NULL && record->turns->len == 1)
    ply_api_notice(record->notice, _("“you” is not on the board, so snake 1 is watched."));
  return MAX(seat, 0);
}

gboolean ply_record_read_game(json_object *game, PlySavedGame *record, GError **error) {
  return ply_api_read_game(game, &record->game, record->notice, error) &&
         (!ply_api_has(game, "width") || ply_api_read_size(game, &record->game, error));
}
