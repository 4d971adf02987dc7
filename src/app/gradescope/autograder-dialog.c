/* Fills in an autograder's plan, asks where its zip goes, and packs it in the background. */
#include "app/gradescope/autograder-dialog.h"

#include "app/grade/form-lists.h"
#include "app/kit/choosers.h"
#include "app/kit/dialog.h"
#include "app/kit/settings.h"
#include "base/file.h"
#include "base/text.h"
#include "bots/sandboxed.h"
#include "teach/gradescope/bundle.h"
#include "teach/gradescope/zip.h"

G_DECLARE_FINAL_TYPE(PlyAutograderDialog, ply_autograder_dialog, PLY, AUTOGRADER_DIALOG, PlyDialog)

struct _PlyAutograderDialog {
  PlyDialog parent;
  GCancellable *job;

  GtkEditable *tests, *packages;
  GtkTextBuffer *commands, *builds;
  GtkDropDown *reveal;
  GtkSpinButton *timeout;
  GtkWidget *choices, *packing;
};

G_DEFINE_FINAL_TYPE(PlyAutograderDialog, ply_autograder_dialog, PLY_TYPE_DIALOG)

static void show_ready(PlyAutograderDialog *self) {
  ply_dialog_set_ready(self, self->job == NULL);
  gtk_widget_set_sensitive(self->choices, self->job == NULL);
  gtk_widget_set_visible(self->packing, self->job != NULL);
}

/* The form. */

static GFile *read_tests(PlyAutograderDialog *self) {
  const char *text = gtk_editable_get_text(self->tests);
  return *text != '\0' ? g_file_parse_name(text) : NULL;
}

static PlyAutograderPlan read_plan(PlyAutograderDialog *self) {
  g_autoptr(GFile) tests = read_tests(self);
  return (PlyAutograderPlan){.tests = g_file_get_path(tests),
                             .commands = ply_form_lines(self->commands),
                             .builds = ply_form_lines(self->builds),
                             .packages =
                                 ply_form_split(gtk_editable_get_text(self->packages), " ,"),
                             .timeout_ms = ply_spin_get(self->timeout),
                             .reveal = gtk_drop_down_get_selected(self->reveal)};
}

static void on_tests_chosen(GFile *file, gpointer self) {
  g_autofree char *name = file != NULL ? g_file_get_parse_name(file) : NULL;
  if (name != NULL)
    gtk_editable_set_text(PLY_AUTOGRADER_DIALOG(self)->tests, name);
}

static void on_browse(PlyAutograderDialog *self) {
  ply_choose(self, &(PlyChoosing){PLY_CHOOSE_FOLDER, _("Choose the Folder of Tests")},
             on_tests_chosen, self);
}

/* Packing. */

typedef struct {
  PlyAutograderPlan plan; /* empty for the command line alone */
  char *path;
  GPtrArray *notices;
  GError *error;
} PackingJob;

static void free_job(gpointer data) {
  PackingJob *job = data;
  g_free(job->plan.tests);
  g_strfreev(job->plan.commands);
  g_strfreev(job->plan.builds);
  g_strfreev(job->plan.packages);
  g_free(job->path);
  g_ptr_array_unref(job->notices);
  g_clear_error(&job->error);
  g_free(job);
}

static void pack(gpointer data, GCancellable *cancellable) {
  PackingJob *job = data;
  if (job->plan.tests != NULL)
    ply_autograder_write(&job->plan, job->path, job->notices, cancellable, &job->error);
  else
    ply_bundle_write(job->path, job->notices, cancellable, &job->error);
}

static void on_packed(gpointer owner, gpointer data) {
  const PackingJob *job = data;
  show_ready(owner);
  if (job->error != NULL) {
    ply_dialog_show_error(owner, job->error->message);
    return;
  }
  g_autofree char *name = g_filename_display_basename(job->path);
  g_autoptr(GString) text = g_string_new(NULL);
  ply_append_sentence(text, _("“%s” is ready."), name);
  for (guint i = 0; i < job->notices->len; i++)
    ply_append_sentence(text, "%s", (const char *)job->notices->pdata[i]);
  ply_session_notice(ply_context_of(owner)->session, "%s", text->str);
  gtk_window_close(owner);
}

static void start(PlyAutograderDialog *self, GFile *file, gboolean has_tests) {
  static const PlyJobKind kind = {pack, on_packed, free_job};
  if (file == NULL || g_file_peek_path(file) == NULL)
    return;
  PackingJob job = {has_tests ? read_plan(self) : (PlyAutograderPlan){0}, g_file_get_path(file),
                    g_ptr_array_new_with_free_func(g_free)};
  ply_dialog_show_error(self, NULL);
  ply_context_start_job(self, &kind, g_memdup2(&job, sizeof job), &self->job);
  show_ready(self);
}

static void on_zip_chosen(GFile *file, gpointer self) {
  start(self, file, TRUE);
}

static void on_tarball_chosen(GFile *file, gpointer self) {
  start(self, file, FALSE);
}

static void on_save_tarball(PlyAutograderDialog *self) {
  ply_choose(self,
             &(PlyChoosing){PLY_CHOOSE_SAVE, _("Save the Command Line"), "plyglass-cli.tar.gz"},
             on_tarball_chosen, self);
}

static gboolean confirm(PlyDialog *dialog, GError **error) {
  PlyAutograderDialog *self = PLY_AUTOGRADER_DIALOG(dialog);
  g_autoptr(GFile) tests = read_tests(self);
  g_auto(GStrv) commands = ply_form_lines(self->commands);
  if (tests == NULL || g_file_peek_path(tests) == NULL || *commands == NULL)
    return ply_fail(error, "%s", _("Choose the folder of tests, and give a command."));
  g_autoptr(GFile) beside = g_file_get_parent(tests);
  ply_choose(self,
             &(PlyChoosing){PLY_CHOOSE_SAVE, _("Save the Autograder"), "autograder.zip", beside},
             on_zip_chosen, self);
  return FALSE;
}

static gboolean ply_autograder_dialog_close_request(GtkWindow *window) {
  ply_job_cancel(&PLY_AUTOGRADER_DIALOG(window)->job);
  return GTK_WINDOW_CLASS(ply_autograder_dialog_parent_class)->close_request(window);
}

static void ply_autograder_dialog_class_init(PlyAutograderDialogClass *class) {
  GTK_WINDOW_CLASS(class)->close_request = ply_autograder_dialog_close_request;
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  PLY_SET_TEMPLATE(class, "autograder-dialog.ui", PlyAutograderDialog, tests, packages, commands,
                   builds, reveal, timeout, choices, packing);
  PLY_BIND_CALLBACKS(class, on_browse, on_save_tarball);
}

/* It starts from what the teacher last graded with. */
static void recall(const char *key, gpointer field) {
  g_autofree char *text = g_settings_get_string(ply_settings(), key);
  g_object_set(field, "text", text, NULL);
}

static void ply_autograder_dialog_init(PlyAutograderDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  ply_widget_set_name(self->reveal, _("Show results of hidden tests"));
  ply_spin_set(self->timeout, g_settings_get_int(ply_settings(), "grading-timeout"), 1,
               PLY_BOT_MAX_TIMEOUT_MS);
  recall("grading-tests", self->tests);
  recall("grading-commands", self->commands);
  recall("grading-builds", self->builds);
  show_ready(self);
}

static void open_dialog(PlyContext *context) {
  ply_dialog_present(g_object_new(ply_autograder_dialog_get_type(), NULL), context);
}

void ply_autograder_add_actions(PlyContext *context) {
  static const PlyAction action = {"autograder", G_CALLBACK(open_dialog)};
  ply_actions_add_simple(context, &action, 1, context);
}
