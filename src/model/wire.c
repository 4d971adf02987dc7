#include "model/wire.h"

void ply_wire_write_int(GString *json, const char *before, int number) {
  char digits[16] = "-";
  char *end = ply_wire_put_digits(digits + (number < 0), (guint)ABS((gint64)number));
  g_string_append(json, before);
  g_string_append_len(json, digits, end - digits);
}

void ply_wire_write_pair(GString *json, const char *before, int first, int second) {
  g_string_append(json, before);
  ply_wire_write_int(json, "[", first);
  ply_wire_write_int(json, ",", second);
  g_string_append_c(json, ']');
}

void ply_wire_write_word(GString *json, const char *before, const char *word) {
  g_string_append(json, before);
  if (!word) {
    g_string_append(json, "null");
    return;
  }
  g_string_append_c(json, '"');
  g_string_append(json, word);
  g_string_append_c(json, '"');
}

gboolean ply_wire_get_pair(json_object *object, const char *name, int pair[2], GError **error) {
  json_object *list = ply_json_member(object, name);
  for (gsize i = 0; i < 2; i++)
    if (!ply_json_to_int(ply_json_item(list, i), G_MININT, G_MAXINT, &pair[i]))
      return ply_fail(error, _("“%s” must be a list of two whole numbers."), name);
  return TRUE;
}

void ply_wire_copy_count(json_object *request, const char *name, GString *scenario) {
  json_object *count = ply_json_member(request, name);
  if (json_object_is_type(count, json_type_int))
    g_string_append_printf(scenario, "%s: %s\n", name, ply_json_line(count));
}
