#include "app/files/address-dialog.h"

#include "app/files/files.h"
#include "app/kit/dialog.h"
#include "bots/download.h"

G_DECLARE_FINAL_TYPE(PlyAddressDialog, ply_address_dialog, PLY, ADDRESS_DIALOG, PlyDialog)

struct _PlyAddressDialog {
  PlyDialog parent;
  GCancellable *downloading;

  GtkEditable *address;
  GtkLabel *help;
  GtkProgressBar *bar;
};

G_DEFINE_FINAL_TYPE(PlyAddressDialog, ply_address_dialog, PLY_TYPE_DIALOG)

typedef struct {
  char *address;
  PlyScenario *scenario; /* NULL after a failure */
  GError *error;
} DownloadJob;

static void work(gpointer data, GCancellable *cancellable) {
  DownloadJob *job = data;
  job->scenario = ply_scenario_download(job->address, cancellable, &job->error);
}

static void free_job(gpointer data) {
  DownloadJob *job = data;
  g_free(job->address);
  g_clear_pointer(&job->scenario, ply_scenario_free);
  g_clear_error(&job->error);
  g_free(job);
}

static void set_busy(PlyAddressDialog *self, gboolean is_busy) {
  ply_dialog_set_ready(self, !is_busy);
  gtk_editable_set_editable(self->address, !is_busy);
  gtk_widget_set_visible(GTK_WIDGET(self->bar), is_busy);
}

static void done(gpointer dialog, gpointer data) {
  DownloadJob *job = data;
  PlyContext *context = ply_context_of(dialog);
  set_busy(dialog, FALSE);
  if (job->scenario == NULL) {
    ply_dialog_show_error(dialog, job->error->message);
    return;
  }
  gtk_window_close(dialog);
  ply_files_show(context, g_steal_pointer(&job->scenario), PLY_OPEN_UNSAVED);
}

/* A server does not say how long its game is. */
static void pulse(gpointer dialog, gpointer job, double fraction) {
  gtk_progress_bar_pulse(PLY_ADDRESS_DIALOG(dialog)->bar);
}

static gboolean confirm(PlyDialog *dialog, GError **error) {
  static const PlyJobKind kind = {work, done, free_job, .progress = pulse};
  PlyAddressDialog *self = PLY_ADDRESS_DIALOG(dialog);
  DownloadJob job = {ply_text_trim(gtk_editable_get_text(self->address))};
  set_busy(self, TRUE);
  ply_context_start_job(self, &kind, g_memdup2(&job, sizeof job), &self->downloading);
  return FALSE;
}

static void ply_address_dialog_unrealize(GtkWidget *widget) {
  ply_job_cancel(&PLY_ADDRESS_DIALOG(widget)->downloading);
  GTK_WIDGET_CLASS(ply_address_dialog_parent_class)->unrealize(widget);
}

static void ply_address_dialog_class_init(PlyAddressDialogClass *class) {
  GTK_WIDGET_CLASS(class)->unrealize = ply_address_dialog_unrealize;
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  PLY_SET_TEMPLATE(class, "address-dialog.ui", PlyAddressDialog, address, help, bar);
}

static void ply_address_dialog_init(PlyAddressDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autofree char *examples = ply_address_examples();
  g_autofree char *help =
      g_strdup_printf(_("Plyglass downloads the game at an address such as %s."), examples);
  gtk_label_set_text(self->help, help);
}

void ply_address_dialog_present(PlyContext *context) {
  PlyAddressDialog *self = g_object_new(ply_address_dialog_get_type(), NULL);
  ply_dialog_present(self, context);
  gtk_widget_grab_focus(GTK_WIDGET(self->address));
}
