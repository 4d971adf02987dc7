#include "app/kit/errand.h"

#include "app/status.h"

typedef struct {
  const PlyErrand *errand;
  PlyWindow *window;
  gpointer widget, job;
  GCancellable **slot;
} Trip;

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  const Trip *trip = data;
  trip->errand->work(trip->job, cancellable);
  g_task_return_boolean(task, TRUE);
}

static void on_done(GObject *source, GAsyncResult *result, gpointer data) {
  g_autofree Trip *trip = data;
  GCancellable *cancellable = g_task_get_cancellable(G_TASK(result));
  g_signal_handlers_disconnect_by_data(trip->window, cancellable);
  if (trip->slot != NULL && *trip->slot == cancellable)
    g_clear_object(trip->slot);
  if (!g_cancellable_is_cancelled(cancellable))
    trip->errand->done(trip->widget, trip->job);
  trip->errand->free_job(trip->job);
  ply_status_release(trip->window);
  g_object_unref(trip->widget);
  g_object_unref(trip->window);
}

void ply_errand_cancel(GCancellable **slot) {
  g_cancellable_cancel(*slot);
  g_clear_object(slot);
}

void ply_errand_start(const PlyErrand *errand, gpointer widget, gpointer job, GCancellable **slot) {
  ply_errand_start_for(ply_window_of(widget), errand, widget, job, slot);
}

void ply_errand_start_for(PlyWindow *window, const PlyErrand *errand, gpointer widget, gpointer job,
                          GCancellable **slot) {
  if (window == NULL || gtk_window_get_application(GTK_WINDOW(window)) == NULL) {
    errand->free_job(job);
    return;
  }
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  if (slot != NULL) {
    ply_errand_cancel(slot);
    *slot = g_object_ref(cancellable);
  }
  Trip *trip = g_new(Trip, 1);
  *trip = (Trip){errand, g_object_ref(window), g_object_ref(widget), job, slot};
  g_signal_connect_swapped(window, "unrealize", G_CALLBACK(g_cancellable_cancel), cancellable);
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, on_done, trip);
  g_task_set_task_data(task, trip, NULL);
  ply_status_hold(window);
  g_task_run_in_thread(task, work);
}
