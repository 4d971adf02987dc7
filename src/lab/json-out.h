/* Builds the JSON that commands print and windows export. */
#pragma once

#include "core/agent.h"

#include <json-glib/json-glib.h>

/* A NULL string, PLY_NO_MOVE and a number that is not finite are null. */
void ply_json_set_text(JsonObject *object, const char *key, const char *text);
void ply_json_set_number(JsonObject *object, const char *key, double number);
void ply_json_set_move(JsonObject *object, const char *key, PlyMove move);

JsonArray *ply_json_add_array(JsonObject *object, const char *key);
JsonObject *ply_json_add_object(JsonArray *array);

/* `options: [{move, score, fatal}]`. */
void ply_json_set_options(JsonObject *object, const PlyDecision *decision);

/* Indented, with a final newline. */
char *ply_format_json(JsonObject *object);
