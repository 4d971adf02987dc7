#include "base/json.h"

#include "base/text.h"

#include <math.h>

/* Doubles hold every whole number up to here. */
#define MAX_EXACT 9007199254740992.0

static void explain_refusal(json_tokener *tokener, const char *bytes, gsize length,
                            GError **error) {
  enum json_tokener_error cause = json_tokener_get_error(tokener);
  gsize offset = cause == json_tokener_success ? 0 : json_tokener_get_parse_end(tokener);
  g_autofree char *rest = g_utf8_make_valid(bytes + offset, (gssize)MIN(length - offset, 200));
  g_autofree char *near = ply_text_excerpt(rest);
  if (cause == json_tokener_error_depth)
    ply_fail(error, _("It is nested more than %d deep."), PLY_MAX_JSON_DEPTH);
  else if (cause == json_tokener_continue)
    ply_fail(error, _("It is not valid JSON: the line ends too soon. Write the whole object on "
                      "one line."));
  else
    ply_fail(error, _("It is not valid JSON at column %d, “%s”. Write it with a JSON library."),
             (int)g_utf8_strlen(bytes, (gssize)offset) + 1, near);
}

json_object *ply_json_parse(const char *bytes, gsize length, GError **error) {
  const char *invalid;
  /* json-c's own check lets through what GLib's strings may not hold, such as surrogates. */
  if (!g_utf8_validate_len(bytes, length, &invalid))
    return ply_fail_null(error, _("It is not valid UTF-8 at byte %d. Write UTF-8, or \\u escapes."),
                         (int)(invalid - bytes) + 1);
  g_autoptr(json_tokener) tokener = json_tokener_new_ex(PLY_MAX_JSON_DEPTH);
  json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
  g_autoptr(json_object) root = json_tokener_parse_ex(tokener, bytes, (int)length);
  if (json_object_is_type(root, json_type_object))
    return g_steal_pointer(&root);
  explain_refusal(tokener, bytes, length, error);
  return NULL;
}

json_object *ply_json_member(json_object *object, const char *name) {
  return json_object_object_get(object, name);
}

guint ply_json_count(json_object *list) {
  return json_object_is_type(list, json_type_array) ? (guint)json_object_array_length(list) : 0;
}

json_object *ply_json_item(json_object *list, gsize index) {
  return index < ply_json_count(list) ? json_object_array_get_idx(list, index) : NULL;
}

const char *ply_json_text(json_object *value) {
  return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;
}

double ply_json_number(json_object *value) {
  json_type type = json_object_get_type(value);
  if (type != json_type_int && type != json_type_double && type != json_type_boolean)
    return NAN;
  double number = json_object_get_double(value);
  /* The way back from ply_json_new_score(), and how other languages write infinity too. */
  return fabs(number) == G_MAXDOUBLE ? copysign(INFINITY, number) : number;
}

gboolean ply_json_is_true(json_object *value) {
  return fabs(ply_json_number(value)) > 0;
}

gboolean ply_json_to_int(json_object *value, int min, int max, int *number) {
  double found = ply_json_number(value);
  if (found != floor(found) || found < min || found > max)
    return FALSE;
  *number = (int)found;
  return TRUE;
}

json_object *ply_json_new_text(const char *text) {
  g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
  return valid ? json_object_new_string(valid) : NULL;
}

json_object *ply_json_new_number(double number) {
  if (!isfinite(number))
    return NULL;
  gboolean is_whole = number == floor(number) && fabs(number) <= MAX_EXACT;
  return is_whole ? json_object_new_int64((gint64)number) : json_object_new_double(number);
}

json_object *ply_json_new_score(double score) {
  return ply_json_new_number(isinf(score) ? copysign(G_MAXDOUBLE, score) : score);
}

void ply_json_set_text(json_object *object, const char *key, const char *text) {
  json_object_object_add(object, key, ply_json_new_text(text));
}

void ply_json_set_number(json_object *object, const char *key, double number) {
  json_object_object_add(object, key, ply_json_new_number(number));
}

void ply_json_set_boolean(json_object *object, const char *key, gboolean is_true) {
  json_object_object_add(object, key, json_object_new_boolean(is_true != FALSE));
}

json_object *ply_json_add_array(json_object *object, const char *key) {
  json_object *list = json_object_new_array();
  json_object_object_add(object, key, list);
  return list;
}

void ply_json_add_text(json_object *list, const char *text) {
  json_object_array_add(list, ply_json_new_text(text));
}

json_object *ply_json_add_object(json_object *list) {
  json_object *object = json_object_new_object();
  json_object_array_add(list, object);
  return object;
}

const char *ply_json_line(json_object *value) {
  return json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE);
}

/* JSON lets the control characters past ASCII stand as they are, but terminals obey them. */
char *ply_format_json(json_object *value) {
  const char *text = json_object_to_json_string_ext(
      value, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE);
  GString *out = g_string_new(NULL);
  for (const char *at = text; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (character != '\n' && g_unichar_iscntrl(character))
      g_string_append_printf(out, "\\u%04x", character);
    else
      g_string_append_unichar(out, character);
  }
  return g_string_free(g_string_append_c(out, '\n'), FALSE);
}
