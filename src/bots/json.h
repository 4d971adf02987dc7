/* JSON from a program that we do not trust to be right. */
#pragma once

#include "core/base.h"

#include <json-glib/json-glib.h>

#define PLY_MAX_JSON_DEPTH 32
#define PLY_MAX_JSON_VALUES 1000000

/* One object, and nothing else. */
JsonNode *ply_json_parse(const char *bytes, gsize length, GError **error);

/* `text` must be UTF-8. */
void ply_json_write_string(GString *json, const char *text);
/* To nine digits, or null if it is not finite. */
void ply_json_write_number(GString *json, double number);

/* NULL for a member that is missing or null. */
JsonNode *ply_json_member(JsonObject *object, const char *name);

/* Each leaves its result as it is when `node` is NULL, and calls it `name` when it is wrong. */
gboolean ply_json_to_text(JsonNode *node, const char *name, const char **text, GError **error);
gboolean ply_json_to_number(JsonNode *node, const char *name, double *number, GError **error);
gboolean ply_json_to_int(JsonNode *node, const char *name, int min, int max, int *number,
                         GError **error);
gboolean ply_json_to_list(JsonNode *node, const char *name, JsonArray **list, GError **error);
gboolean ply_json_to_object(JsonNode *node, const char *name, JsonObject **object, GError **error);

/* The same for a member: PLY_JSON_GET(text, shape, "layer", &layer, error). */
#define PLY_JSON_GET(type, object, name, ...)                                                      \
  ply_json_to_##type(ply_json_member(object, name), name, __VA_ARGS__)

gboolean ply_json_is_text(JsonNode *node);
gboolean ply_json_is_true(JsonNode *node);

/* `list` may be NULL. */
static inline guint ply_json_count(JsonArray *list) {
  return list ? json_array_get_length(list) : 0;
}

/* Puts "draw[3]: " before the message, and returns FALSE. */
gboolean ply_json_blame(const char *list, guint index, GError **error);
