#include "lab/json-out.h"

#include <math.h>

/* Doubles hold every whole number up to here. */
#define MAX_EXACT 9007199254740992.0

void ply_json_set_text(JsonObject *object, const char *key, const char *text) {
  if (!text) {
    json_object_set_null_member(object, key);
    return;
  }
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  json_object_set_string_member(object, key, valid);
}

void ply_json_set_number(JsonObject *object, const char *key, double number) {
  if (!isfinite(number))
    json_object_set_null_member(object, key);
  else if (number == floor(number) && fabs(number) <= MAX_EXACT)
    json_object_set_int_member(object, key, (gint64)number);
  else
    json_object_set_double_member(object, key, number);
}

void ply_json_set_move(JsonObject *object, const char *key, PlyMove move) {
  ply_json_set_text(object, key, move == PLY_NO_MOVE ? NULL : ply_move_name(move));
}

JsonArray *ply_json_add_array(JsonObject *object, const char *key) {
  JsonArray *array = json_array_new();
  json_object_set_array_member(object, key, array);
  return array;
}

JsonObject *ply_json_add_object(JsonArray *array) {
  JsonObject *object = json_object_new();
  json_array_add_object_element(array, object);
  return object;
}

void ply_json_set_options(JsonObject *object, const PlyDecision *decision) {
  JsonArray *options = ply_json_add_array(object, "options");
  for (int i = 0; i < decision->n_options; i++) {
    JsonObject *option = ply_json_add_object(options);
    ply_json_set_move(option, "move", decision->options[i].move);
    ply_json_set_number(option, "score", decision->options[i].score);
    json_object_set_boolean_member(option, "fatal", decision->options[i].fatal);
  }
}

/* json-glib leaves some control characters raw, which parsers refuse and terminals obey. */
char *ply_format_json(JsonObject *object) {
  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
  g_autofree char *text = json_to_string(root, TRUE);
  GString *out = g_string_new(NULL);
  for (const char *at = text; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (character != '\n' && g_unichar_iscntrl(character))
      g_string_append_printf(out, "\\u%04x", character);
    else
      g_string_append_unichar(out, character);
  }
  g_string_append_c(out, '\n');
  return g_string_free(out, FALSE);
}
