/* Reading and writing JSON, with json-c. A member or item that is null is NULL, and every function
 * that looks into a value accepts NULL, or a value of the wrong type. */
#pragma once

#include "base/base.h"

#include <json-c/json.h>

#define PLY_MAX_JSON_DEPTH 32

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_tokener, json_tokener_free)

/* One object, and nothing else. Infinity, -Infinity and NaN are read as Python writes them. */
json_object *ply_json_parse(const char *bytes, gsize length, GError **error);

json_object *ply_json_member(json_object *object, const char *name);
json_object *ply_json_item(json_object *list, gsize index);
guint ply_json_count(json_object *list);

/* NULL for anything but a string. */
const char *ply_json_text(json_object *value);
/* NAN for anything but a number, true or false. */
double ply_json_number(json_object *value);
/* Whether it is true, or a number other than 0. */
gboolean ply_json_is_true(json_object *value);
/* FALSE, with `number` as it was, unless it is a whole number from `min` to `max`. */
gboolean ply_json_to_int(json_object *value, int min, int max, int *number);

/* A NULL string and a number that is not finite are null. Text is made valid UTF-8. */
json_object *ply_json_new_text(const char *text);
json_object *ply_json_new_number(double number);
/* JSON has no infinity, so an infinite score is written as the largest number that there is. */
json_object *ply_json_new_score(double score);

/* These add a member. */
void ply_json_set_text(json_object *object, const char *key, const char *text);
void ply_json_set_number(json_object *object, const char *key, double number);
void ply_json_set_boolean(json_object *object, const char *key, gboolean is_true);
json_object *ply_json_add_array(json_object *object, const char *key);

/* These add an item. */
void ply_json_add_text(json_object *list, const char *text);
json_object *ply_json_add_object(json_object *list);

/* On one line, with no spaces. The text belongs to `value`. */
const char *ply_json_line(json_object *value);

/* Indented, with a final newline. */
char *ply_format_json(json_object *value);
