/* One file on its way to becoming scenarios. Each kind of file has a reader, which takes its values
 * from `at` onwards. */
#pragma once

#include "games/battlesnake/files/record.h"
#include "games/battlesnake/files/values.h"

typedef struct {
  const PlyJsonValue *at, *end;
  int cut_line;
  int line;             /* of what is being read, for an error */
  GArray *translations; /* PlyImported */
} PlyImport;

static inline gboolean ply_api_has(json_object *object, const char *name) {
  return ply_api_member(object, name) != NULL;
}

/* `lines` are those that the scenario has besides its game. */
gboolean ply_import_add(PlyImport *import, PlySavedGame *record, int seat, const char *lines,
                        GError **error);

/* The seat of the first turn's `you`, or else the first. */
int ply_record_find_you(PlySavedGame *record);

/* Its rules, and its size if it gives one. */
gboolean ply_record_read_game(json_object *game, PlySavedGame *record, GError **error);

/* tests.c */
gboolean ply_is_wrapped_test(json_object *value);
gboolean ply_import_tests(PlyImport *import, GError **error);

/* requests.c */
void ply_import_tidy_log(GArray *values);
gboolean ply_import_log(PlyImport *import, GError **error);
gboolean ply_import_output(PlyImport *import, GError **error);

/* frames.c */
gboolean ply_import_frames(PlyImport *import, GError **error);
