#include "base/variant.h"

GVariant *ply_variant_with_entry(GVariant *dictionary, const char *key, GVariant *value) {
  GVariantBuilder changed;
  g_variant_builder_init(&changed, g_variant_get_type(dictionary));
  g_variant_builder_add_value(&changed, g_variant_new_dict_entry(g_variant_new_string(key), value));
  for (gsize i = 0; i < g_variant_n_children(dictionary); i++) {
    g_autoptr(GVariant) entry = g_variant_get_child_value(dictionary, i);
    const char *other = NULL;
    g_variant_get_child(entry, 0, "&s", &other);
    if (!g_str_equal(other, key))
      g_variant_builder_add_value(&changed, entry);
  }
  return g_variant_builder_end(&changed);
}
