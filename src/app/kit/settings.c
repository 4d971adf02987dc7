#include "app/kit/settings.h"

static GSettings *open_settings(void) {
  g_autofree char *folder = ply_find_uninstalled("data");
  if (folder == NULL)
    folder = ply_find_beside_program("../share/glib-2.0/schemas", "gschemas.compiled");
  if (folder == NULL)
    return g_settings_new(PLY_APP_ID);
  g_autoptr(GError) error = NULL;
  g_autoptr(GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory(
      folder, g_settings_schema_source_get_default(), TRUE, &error);
  if (source == NULL)
    g_error("%s", error->message);
  g_autoptr(GSettingsSchema) schema = g_settings_schema_source_lookup(source, PLY_APP_ID, TRUE);
  return g_settings_new_full(schema, NULL, NULL);
}

GSettings *ply_settings(void) {
  static GSettings *settings;
  if (settings == NULL)
    settings = open_settings();
  return settings;
}

gboolean ply_settings_get_flag(const char *key, gboolean otherwise) {
  g_autoptr(GVariant) panels = g_settings_get_value(ply_settings(), "panels");
  g_variant_lookup(panels, key, "b", &otherwise);
  return otherwise;
}

void ply_settings_store_flag(const char *key, gboolean value) {
  g_autoptr(GVariant) panels = g_settings_get_value(ply_settings(), "panels");
  g_auto(GVariantDict) changed = G_VARIANT_DICT_INIT(panels);
  g_variant_dict_insert(&changed, key, "b", value);
  g_settings_set_value(ply_settings(), "panels", g_variant_dict_end(&changed));
}

static void store_property(GObject *object, GParamSpec *property, gpointer key) {
  gboolean value = FALSE;
  g_object_get(object, property->name, &value, NULL);
  ply_settings_store_flag(key, value);
}

void ply_settings_remember(gpointer object, const char *property, const char *key) {
  g_autofree char *signal = g_strconcat("notify::", property, NULL);
  gboolean value = FALSE;
  g_object_get(object, property, &value, NULL);
  g_object_set(object, property, ply_settings_get_flag(key, value), NULL);
  g_signal_connect(object, signal, G_CALLBACK(store_property), (gpointer)key);
}
