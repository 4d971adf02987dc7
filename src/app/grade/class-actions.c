#include "app/grade/class-actions.h"

#include "app/grade/grading-window.h"
#include "app/kit/choosers.h"
#include "base/file.h"
#include "teach/worksheet/worksheet.h"

typedef struct {
  PlyContext *context; /* kept alive by the chooser, then by the job */
  GFile *folder, *pdf;
  char *notices;
  GError *error;
} WorksheetJob;

static void free_job(gpointer data) {
  WorksheetJob *job = data;
  g_object_unref(job->folder);
  g_clear_object(&job->pdf);
  g_clear_error(&job->error);
  g_free(job->notices);
  g_free(job);
}

static void make_worksheet(gpointer data, GCancellable *cancellable) {
  WorksheetJob *job = data;
  GString *notices = g_string_new(NULL);
  g_autoptr(GBytes) pdf = ply_worksheet_make(
      g_file_peek_path(job->folder), NULL, ply_paper_default(), notices, cancellable, &job->error);
  job->notices = g_string_free(notices, notices->len == 0);
  if (pdf != NULL)
    ply_file_save(job->pdf, g_bytes_get_data(pdf, NULL), g_bytes_get_size(pdf), &job->error);
}

static void on_made(gpointer context, gpointer data) {
  const WorksheetJob *job = data;
  g_autofree char *name = ply_file_display_name(job->pdf);
  g_autofree char *done = g_strdup_printf(_("The worksheet and its answer key are in “%s”."), name);
  g_autofree char *text = g_strjoin("\n", done, job->notices, NULL);
  if (job->error != NULL)
    ply_alert(context, _("Could Not Make the Worksheet"), job->error->message);
  else
    ply_session_notice(PLY_CONTEXT(context)->session, "%s", text);
}

static void on_pdf_chosen(GFile *file, gpointer data) {
  static const PlyJobKind kind = {make_worksheet, on_made, free_job};
  WorksheetJob *job = data;
  if (file == NULL) {
    free_job(job);
    return;
  }
  job->pdf = g_object_ref(file);
  ply_context_start_job(job->context, &kind, job, NULL);
}

static void on_folder_chosen(GFile *folder, gpointer context) {
  if (folder == NULL || g_file_peek_path(folder) == NULL)
    return;
  WorksheetJob *job = g_new(WorksheetJob, 1);
  *job = (WorksheetJob){context, g_object_ref(folder)};
  g_autofree char *stem = ply_file_display_name(folder);
  g_autofree char *name = g_strconcat(stem, ".pdf", NULL);
  g_autoptr(GFile) parent = g_file_get_parent(folder);
  ply_choose(context,
             &(PlyChoosing){PLY_CHOOSE_SAVE, _("Save the Worksheet"), name, parent, "PDF",
                            (const char *[]){"pdf", NULL}},
             on_pdf_chosen, job);
}

static void activate_worksheet(GSimpleAction *action, GVariant *parameter, gpointer context) {
  ply_choose(context, &(PlyChoosing){PLY_CHOOSE_FOLDER, _("Choose a Folder of Scenarios")},
             on_folder_chosen, context);
}

static void activate_grade(GSimpleAction *action, GVariant *parameter, gpointer context) {
  ply_grading_window_present(context);
}

void ply_class_actions_add(PlyContext *context) {
  static const GActionEntry entries[] = {{"grade", activate_grade},
                                         {"worksheet", activate_worksheet}};
  ply_actions_add(context, entries, G_N_ELEMENTS(entries));
}
