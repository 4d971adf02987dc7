#include "app/settings.h"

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
