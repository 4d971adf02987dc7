#include "app/kit/companion.h"

PlyWindow *ply_companion_owner(gpointer companion) {
  return g_object_get_data(companion, "owner");
}

/* Closing first lets it stop its work. */
static void dismiss(GtkWindow *companion) {
  gtk_window_close(companion);
  g_object_set_data(G_OBJECT(companion), "owner", NULL);
  gtk_window_destroy(companion);
}

gpointer ply_companion_of(PlyWindow *owner, GType type) {
  GObject *companion = g_object_get_data(G_OBJECT(owner), g_type_name(type));
  if (companion != NULL)
    return companion;
  int width = 0;
  int height = 0;
  gtk_window_get_default_size(GTK_WINDOW(owner), &width, &height);
  companion = g_object_new(type, "hide-on-close", TRUE, "default-width", width, "default-height",
                           height, NULL);
  g_object_set_data(companion, "owner", owner);
  g_object_set_data(G_OBJECT(owner), g_type_name(type), companion);
  g_signal_connect_object(owner, "unrealize", G_CALLBACK(dismiss), companion, G_CONNECT_SWAPPED);
  return companion;
}
