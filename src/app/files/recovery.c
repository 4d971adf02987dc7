#include "app/files/recovery.h"

#include "app/kit/choosers.h"
#include "session/files/autosave.h"

/* The drafts that a window offers, one after the other. The job that reads one, then the dialog
 * that asks about it, each hold a reference. */
typedef struct {
  PlyContext *context;
  PlyNewWindowFunc new_window;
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
  g_object_unref(offer->context);
}

static void release_offer(gpointer offer) {
  g_rc_box_release_full(offer, clear_offer);
}

static void offer_next(Offer *offer);

static void restore(Offer *offer) {
  PlyContext *context = offer->context;
  if (ply_session_is_modified(context->session) || ply_session_get_file(context->session) != NULL)
    context = offer->new_window(gtk_window_get_application(context->window));
  ply_autosave_restore(context->session, g_steal_pointer(&offer->draft),
                       g_steal_pointer(&offer->scenario), offer->origin, offer->stamp);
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

static void on_read(gpointer context, gpointer data) {
  Offer *offer = data;
  if (offer->scenario == NULL) {
    ply_alert(context, _("Could Not Restore Unsaved Work"), offer->error->message);
    offer_next(offer);
    return;
  }
  g_autofree char *title = ply_scenario_dup_title(offer->scenario, offer->origin);
  g_autofree char *body =
      g_strdup_printf(_("Plyglass stopped before the changes to “%s” were saved."), title);
  ply_ask(context, _("Restore Unsaved Work?"), body, _("_Discard"), _("_Restore"), on_answered,
          g_rc_box_acquire(offer));
}

static void offer_next(Offer *offer) {
  static const PlyJobKind kind = {read_draft, on_read, release_offer};
  drop_draft(offer);
  if (offer->drafts->len == 0)
    return;
  offer->draft = g_ptr_array_steal_index(offer->drafts, 0);
  ply_context_start_job(offer->context, &kind, g_rc_box_acquire(offer), NULL);
}

void ply_recovery_offer(PlyContext *context, PlyNewWindowFunc new_window) {
  Offer *offer = g_rc_box_new(Offer);
  *offer = (Offer){g_object_ref(context), new_window, ply_draft_find_orphans()};
  offer_next(offer);
  release_offer(offer);
}
