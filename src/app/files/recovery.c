#include "app/files/recovery.h"

#include "app/files/file-watch.h"
#include "app/kit/choosers.h"
#include "app/kit/errand.h"
#include "session/draft.h"

#include <malloc.h>

#define FIRST_DELAY_MS 1000
/* A long recording is written less often, so that drafts take a tenth of the time at most. */
#define REST_PER_WORK 10

/* It outlives its window if a worker is out. */
typedef struct {
  PlyWindow *window; /* NULL once that has closed */
  PlyDraft *draft;
  PlyDraft *restored; /* an older one, kept until `draft` stands in for it */
  gboolean is_stale, has_warned;
  guint timer, delay_ms;
  /* While a worker is out. */
  PlyScenario *scenario;
  GFile *origin;
  char *stamp;
  gint64 started;
} Keeper;

static void drop_restored(Keeper *keeper) {
  if (keeper->restored != NULL)
    ply_draft_delete(keeper->restored);
  g_clear_pointer(&keeper->restored, ply_draft_free);
}

static gboolean write_draft(gpointer data);

static void keep_up(Keeper *keeper) {
  if (keeper->scenario != NULL)
    return;
  if (keeper->window != NULL && ply_session_is_modified(ply_window_get_session(keeper->window))) {
    if (keeper->is_stale && keeper->timer == 0)
      keeper->timer = g_timeout_add(keeper->delay_ms, write_draft, keeper);
    return;
  }
  g_clear_handle_id(&keeper->timer, g_source_remove);
  drop_restored(keeper);
  ply_draft_delete(keeper->draft);
  if (keeper->window == NULL) {
    ply_draft_free(keeper->draft);
    g_free(keeper);
  }
}

static void write_in_thread(GTask *task, gpointer source, gpointer data,
                            GCancellable *cancellable) {
  Keeper *keeper = data;
  GError *error = NULL;
  if (ply_draft_write(keeper->draft, keeper->scenario, keeper->origin, keeper->stamp, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
  /* Each worker has a heap of its own, and each would keep the room of a long recording. */
  malloc_trim(0);
}

static void on_written(GObject *source, GAsyncResult *result, gpointer data) {
  Keeper *keeper = data;
  g_autoptr(GError) error = NULL;
  gint64 took_ms = (g_get_monotonic_time() - keeper->started) / 1000;
  keeper->delay_ms = (guint)MAX(FIRST_DELAY_MS, took_ms * REST_PER_WORK);
  g_clear_pointer(&keeper->scenario, ply_scenario_free);
  g_clear_object(&keeper->origin);
  g_clear_pointer(&keeper->stamp, g_free);
  if (g_task_propagate_boolean(G_TASK(result), &error))
    drop_restored(keeper);
  else if (keeper->window != NULL && !keeper->has_warned)
    ply_session_notice(ply_window_get_session(keeper->window),
                       _("No copy of your unsaved work could be kept, so save it soon: %s"),
                       error->message);
  keeper->has_warned = error != NULL;
  keep_up(keeper);
  g_application_release(g_application_get_default());
}

static gboolean write_draft(gpointer data) {
  Keeper *keeper = data;
  PlySession *session = ply_window_get_session(keeper->window);
  keeper->timer = 0;
  keeper->is_stale = FALSE;
  keeper->started = g_get_monotonic_time();
  keeper->scenario = ply_session_snapshot(session, NULL);
  g_set_object(&keeper->origin, ply_session_get_file(session));
  if (keeper->origin != NULL)
    keeper->stamp = g_strdup(ply_file_watch_get_stamp(keeper->window, keeper->origin));
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_written, keeper);
  g_task_set_task_data(task, keeper, NULL);
  g_application_hold(g_application_get_default());
  g_task_run_in_thread(task, write_in_thread);
  return G_SOURCE_REMOVE;
}

static void on_changed(Keeper *keeper, PlyChanges changes) {
  if (!(changes & PLY_CHANGED_FILE))
    return;
  keeper->is_stale = TRUE;
  keep_up(keeper);
}

/* A window closes only once its work is saved or given up. */
static void on_closed(Keeper *keeper) {
  g_signal_handlers_disconnect_by_data(ply_window_get_session(keeper->window), keeper);
  g_signal_handlers_disconnect_by_data(keeper->window, keeper);
  keeper->window = NULL;
  keep_up(keeper);
}

void ply_recovery_watch(PlyWindow *window) {
  Keeper *keeper = g_new(Keeper, 1);
  *keeper = (Keeper){window, ply_draft_new(), .delay_ms = FIRST_DELAY_MS};
  g_object_set_data(G_OBJECT(window), "keeper", keeper);
  g_signal_connect_swapped(ply_window_get_session(window), "changed", G_CALLBACK(on_changed),
                           keeper);
  g_signal_connect_swapped(window, "unrealize", G_CALLBACK(on_closed), keeper);
}

/* The drafts that a window offers, one after the other. The errand that reads one, then the dialog
 * that asks about it, each hold a reference. */
typedef struct {
  PlyWindow *window;
  GPtrArray *drafts;
  PlyDraft *draft;
  PlyScenario *scenario;
  GFile *origin;
  char *stamp;
  GError *error;
} Offer;

static void drop_draft(Offer *offer) {
  g_clear_pointer(&offer->draft, ply_draft_free);
  g_clear_pointer(&offer->scenario, ply_scenario_free);
  g_clear_object(&offer->origin);
  g_clear_pointer(&offer->stamp, g_free);
  g_clear_error(&offer->error);
}

static void clear_offer(gpointer data) {
  Offer *offer = data;
  drop_draft(offer);
  g_ptr_array_unref(offer->drafts);
  g_object_unref(offer->window);
}

static void release_offer(gpointer offer) {
  g_rc_box_release_full(offer, clear_offer);
}

static void offer_next(Offer *offer);

static void restore(Offer *offer) {
  PlyWindow *window = offer->window;
  PlySession *shown = ply_window_get_session(window);
  if (ply_session_is_modified(shown) || ply_session_get_file(shown) != NULL)
    window = ply_window_new(gtk_window_get_application(GTK_WINDOW(window)));
  ply_session_open(ply_window_get_session(window), g_steal_pointer(&offer->scenario), offer->origin,
                   PLY_OPEN_UNSAVED);
  Keeper *keeper = g_object_get_data(G_OBJECT(window), "keeper");
  keeper->restored = g_steal_pointer(&offer->draft);
  gtk_window_present(GTK_WINDOW(window));
  if (offer->origin != NULL)
    ply_file_watch_set_stamp(window, offer->origin, offer->stamp);
  ply_file_watch_check(window);
}

/* Cancelling leaves the draft for the next start. */
static void on_answered(PlyAnswer answer, gpointer data) {
  Offer *offer = data;
  if (answer == PLY_ANSWER_ACCEPT)
    restore(offer);
  else if (answer == PLY_ANSWER_DISCARD)
    ply_draft_delete(offer->draft);
  offer_next(offer);
  release_offer(offer);
}

static void read_draft(gpointer data, GCancellable *cancellable) {
  Offer *offer = data;
  offer->scenario = ply_draft_read(offer->draft, &offer->origin, &offer->stamp, &offer->error);
}

static void on_read(gpointer window, gpointer data) {
  Offer *offer = data;
  if (offer->scenario == NULL) {
    ply_alert(window, _("Could Not Restore Unsaved Work"), offer->error->message);
    offer_next(offer);
    return;
  }
  g_autofree char *title = ply_scenario_dup_title(offer->scenario, offer->origin);
  g_autofree char *body =
      g_strdup_printf(_("Plyglass stopped before the changes to “%s” were saved."), title);
  ply_ask(window, _("Restore Unsaved Work?"), body, _("_Discard"), _("_Restore"), on_answered,
          g_rc_box_acquire(offer));
}

static void offer_next(Offer *offer) {
  static const PlyErrand errand = {read_draft, on_read, release_offer};
  drop_draft(offer);
  if (offer->drafts->len == 0)
    return;
  offer->draft = g_ptr_array_steal_index(offer->drafts, 0);
  ply_errand_start(&errand, offer->window, g_rc_box_acquire(offer), NULL);
}

void ply_recovery_offer(PlyWindow *window) {
  Offer *offer = g_rc_box_new(Offer);
  *offer = (Offer){g_object_ref(window), ply_draft_find_orphans()};
  offer_next(offer);
  release_offer(offer);
}
