#include "app/companion.h"

#include "app/status.h"

typedef struct {
  PlyWindow *window;
  GObject *source; /* not the task's, which a worker may be the last to let go of */
  GAsyncReadyCallback done;
} Errand;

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
  companion = g_object_new(type, "hide-on-close", TRUE, NULL);
  g_object_set_data(companion, "owner", owner);
  g_object_set_data(G_OBJECT(owner), g_type_name(type), companion);
  g_signal_connect_object(owner, "unrealize", G_CALLBACK(dismiss), companion, G_CONNECT_SWAPPED);
  return companion;
}

static void on_done(GObject *none, GAsyncResult *result, gpointer data) {
  g_autofree Errand *errand = data;
  if (gtk_widget_get_realized(GTK_WIDGET(errand->window)))
    errand->done(errand->source, result, NULL);
  ply_status_release(errand->window);
  g_object_unref(errand->source);
  g_object_unref(errand->window);
}

void ply_window_work(PlyWindow *window, gpointer source, GTaskThreadFunc work,
                     GAsyncReadyCallback done, gpointer data, GDestroyNotify free_data,
                     GCancellable *cancellable) {
  Errand *errand = g_new(Errand, 1);
  *errand = (Errand){g_object_ref(window), g_object_ref(source), done};
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, on_done, errand);
  g_task_set_task_data(task, data, free_data);
  ply_status_hold(window);
  g_task_run_in_thread(task, work);
}

void ply_companion_work(gpointer companion, GTaskThreadFunc work, GAsyncReadyCallback done,
                        gpointer data, GDestroyNotify free_data, GCancellable *cancellable) {
  ply_window_work(ply_companion_owner(companion), companion, work, done, data, free_data,
                  cancellable);
}
