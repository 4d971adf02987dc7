/* The viewer's frames. */
#include "games/battlesnake/files/import.h"

/* A value holds a page of frames, an event with one, or one frame alone. */
static void collect_frames(json_object *value, GPtrArray *frames) {
  json_object *page = ply_api_member(value, "frames");
  json_object *frame = ply_api_has(value, "data") ? ply_api_member(value, "data") : value;
  for (guint i = 0; i < ply_json_count(page); i++)
    g_ptr_array_add(frames, ply_json_item(page, i));
  if (ply_api_has(frame, "snakes"))
    g_ptr_array_add(frames, frame);
}

gboolean ply_import_frames(PlyImport *import, GError **error) {
  g_auto(PlySavedGame) record = ply_record_new();
  g_autoptr(GPtrArray) frames = g_ptr_array_new();
  for (; import->at < import->end; import->at++) {
    json_object *value = import->at->json;
    if (!ply_record_read_game(ply_api_has(value, "game") ? ply_api_member(value, "game") : value,
                              &record, error))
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
  return ply_import_add(import, &record, 0, "", error);
}
