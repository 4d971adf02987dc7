#include "core/wire.h"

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

GVariant *ply_wire_get_item(GVariant *object, const char *name, gsize index,
                            const GVariantType *type) {
  g_autoptr(GVariant) list = g_variant_lookup_value(object, name, G_VARIANT_TYPE("av"));
  if (!list || index >= g_variant_n_children(list))
    return NULL;
  g_autoptr(GVariant) item = NULL;
  g_variant_get_child(list, index, "v", &item);
  return g_variant_is_of_type(item, type) ? g_steal_pointer(&item) : NULL;
}

gboolean ply_wire_get_pair(GVariant *object, const char *name, int pair[2], GError **error) {
  for (gsize i = 0; i < 2; i++) {
    g_autoptr(GVariant) item = ply_wire_get_item(object, name, i, G_VARIANT_TYPE_INT64);
    if (!item)
      return ply_fail(error, _("“%s” must be a list of two whole numbers."), name);
    pair[i] = (int)CLAMP(g_variant_get_int64(item), G_MININT, G_MAXINT);
  }
  return TRUE;
}

void ply_wire_copy_count(GVariant *request, const char *name, GString *scenario) {
  gint64 count;
  if (g_variant_lookup(request, name, "x", &count))
    g_string_append_printf(scenario, "%s: %" G_GINT64_FORMAT "\n", name, count);
}
