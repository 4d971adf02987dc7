/* Scenarios as text and as files. docs/scenarios.md gives the format. */
#pragma once

#include "base/file.h"
#include "document/format/position-io.h"
#include "document/scenario.h"

/* Reads bytes in any encoding that people save, as a scenario or in a game's foreign format.
 * `source` names them in messages. A text with several readings is refused. */
PlyScenario *ply_scenario_read(const void *bytes, gsize length, const char *source, GError **error);

/* The foreign format that `text` is in, or NULL. */
const PlyFormat *ply_format_recognise(const char *text);

/* Every PlyScenario that the bytes can mean, for the user to pick from. */
GPtrArray *ply_scenario_read_all(const void *bytes, gsize length, const char *source,
                                 GError **error);

/* Bots' output is left out, oldest first, as far as the file would not open with it. `trimmed`,
 * which may be NULL, then says so, as does a note in the text. */
char *ply_scenario_write(const PlyScenario *scenario, gboolean *trimmed, GError **error);

PlyScenario *ply_scenario_load(GFile *file, const char *source, GCancellable *cancellable,
                               GError **error);
gboolean ply_scenario_save(const PlyScenario *scenario, GFile *file, gboolean *trimmed,
                           GError **error);

/* The paths of the `.scenario` files under `folder`, at any depth, in the order people sort. */
GPtrArray *ply_scenario_find_files(const char *folder, GError **error);

/* The same, with the JSON files that a game can import. Each test or game in a file that has
 * several has a path of its own, "tests.json#2", which ply_scenario_load() takes. */
GPtrArray *ply_scenario_find_all(const char *folder, GError **error);

/* Such paths for one file, or else its own. */
GPtrArray *ply_scenario_list_parts(const char *path);

/* The file of such a path, and its number or 0. `number` may be NULL. */
char *ply_scenario_split_path(const char *path, guint *number);

/* "two-rooms.scenario" for "Two rooms". */
char *ply_scenario_file_name(const char *title);
