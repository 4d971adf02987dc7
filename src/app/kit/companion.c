#include "app/kit/companion.h"

/* Closing first lets it stop its work. */
static void dismiss(GtkWindow *companion) {
  gtk_window_close(companion);
  g_ptr_array_remove(ply_context_of_companion(companion)->companions, companion);
  gtk_window_destroy(companion);
}

gpointer ply_companion_of(PlyContext *context, GType type) {
  for (guint i = 0; i < context->companions->len; i++)
    if (G_OBJECT_TYPE(context->companions->pdata[i]) == type)
      return context->companions->pdata[i];
  int width = 0;
  int height = 0;
  gtk_window_get_default_size(context->window, &width, &height);
  GObject *companion = g_object_new(type, "hide-on-close", TRUE, "default-width", width,
                                    "default-height", height, NULL);
  g_ptr_array_add(context->companions, companion);
  ply_follow(companion, context->session, "closed", G_CALLBACK(dismiss));
  return companion;
}
