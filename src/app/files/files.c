#include "app/files/files.h"

#include "app/kit/choosers.h"
#include "app/kit/recent.h"
#include "document/format/scenario-io.h"
#include "session/files/disk.h"
#include "session/files/watch.h"

/* A save from its first question to its end, with what is to follow it. */
typedef struct {
  PlyContext *context;
  PlyContextFunc then;
  gpointer data;
  GDestroyNotify free_data;
  /* The version on disk that the user is asked about. */
  GFile *file;
  char *stamp;
} Saving;

static Saving *new_saving(PlyContext *context, PlyContextFunc then, gpointer data,
                          GDestroyNotify free_data) {
  Saving saving = {g_object_ref(context), then, data, free_data};
  return g_memdup2(&saving, sizeof saving);
}

static void end_saving(Saving *saving, gboolean goes_on) {
  if (goes_on && saving->then != NULL && saving->context->window != NULL)
    saving->then(saving->context, saving->data);
  if (saving->free_data != NULL)
    saving->free_data(saving->data);
  g_object_unref(saving->context);
  g_clear_object(&saving->file);
  g_free(saving->stamp);
  g_free(saving);
}

/* `heading` is a format with one %s, for the file's name. */
static gboolean report(PlyContext *context, const PlyTransfer *transfer, const char *heading) {
  g_autofree char *name = ply_file_display_name(transfer->file);
  g_autofree char *filled = g_strdup_printf(heading, name);
  if (transfer->error != NULL)
    ply_alert(context, filled, transfer->error->message);
  else
    ply_recent_add(transfer->file);
  return transfer->error == NULL;
}

static void on_written(PlyTransfer *transfer, gpointer data);

static void save_to(GFile *file, gpointer data) {
  Saving *saving = data;
  if (file != NULL)
    ply_session_save(saving->context->session, file, NULL, on_written, saving);
  else
    end_saving(saving, FALSE);
}

static void save_as(Saving *saving) {
  GFile *file = ply_session_get_file(saving->context->session);
  g_autofree char *title = ply_session_dup_title(saving->context->session);
  g_autofree char *name =
      file != NULL ? ply_file_display_name(file) : ply_scenario_file_name(title);
  g_autoptr(GFile) folder = file != NULL ? g_file_get_parent(file) : NULL;
  ply_choose(saving->context,
             &(PlyChoosing){PLY_CHOOSE_SAVE, _("Save As"), name, folder, PLY_SCENARIO_FILTER},
             save_to, saving);
}

static void on_conflict_answered(PlyAnswer answer, gpointer data) {
  Saving *saving = data;
  if (answer == PLY_ANSWER_ACCEPT)
    save_as(saving);
  else if (answer == PLY_ANSWER_DISCARD)
    ply_session_save(saving->context->session, saving->file, saving->stamp, on_written, saving);
  else
    end_saving(saving, FALSE);
}

static void ask_about_conflict(Saving *saving, PlyTransfer *transfer) {
  const char *known = ply_session_get_stamp(saving->context->session, transfer->file);
  g_autofree char *name = ply_file_display_name(transfer->file);
  g_autofree char *body = g_strdup_printf(
      g_str_equal(known, PLY_UNKNOWN_STAMP) ? _("“%s” may have changed since this work was begun. "
                                                "Replacing it loses any such changes.")
                                            : _("Another program has changed “%s” since it was "
                                                "opened. Replacing it loses those changes."),
      name);
  g_set_object(&saving->file, transfer->file);
  g_free(saving->stamp);
  saving->stamp = g_steal_pointer(&transfer->stamp);
  ply_ask(saving->context, _("File Changed on Disk"), body, _("_Replace"), _("Save _As…"),
          on_conflict_answered, saving);
}

static void on_written(PlyTransfer *transfer, gpointer data) {
  Saving *saving = data;
  if (transfer->error == NULL && transfer->is_in_conflict)
    ask_about_conflict(saving, transfer);
  else
    end_saving(saving, report(saving->context, transfer, _("Could Not Save “%s”")));
}

void ply_files_write(PlyContext *context, PlyScenario *scenario, GFile *file, PlyContextFunc then,
                     gpointer data, GDestroyNotify free_data) {
  ply_session_write(context->session, scenario, file, on_written,
                    new_saving(context, then, data, free_data));
}

static void save(Saving *saving) {
  PlySession *session = saving->context->session;
  GFile *file = ply_session_get_file(session);
  if (file != NULL)
    ply_session_save(session, file, ply_session_get_stamp(session, file), on_written, saving);
  else
    save_as(saving);
}

static void on_guard_answered(PlyAnswer answer, gpointer saving) {
  if (answer == PLY_ANSWER_ACCEPT)
    save(saving);
  else
    end_saving(saving, answer == PLY_ANSWER_DISCARD);
}

void ply_files_guard(PlyContext *context, PlyContextFunc then, gpointer data,
                     GDestroyNotify free_data) {
  Saving *saving = new_saving(context, then, data, free_data);
  ply_playback_pause(ply_playback_of(context->session));
  if (!ply_session_is_modified(context->session)) {
    end_saving(saving, TRUE);
    return;
  }
  g_autofree char *title = ply_session_dup_title(context->session);
  g_autofree char *body =
      g_strdup_printf(_("“%s” has changes that will be lost unless you save them."), title);
  ply_ask(context, _("Save Changes?"), body, _("_Discard"), _("_Save"), on_guard_answered, saving);
}

/* A document that waits for the guard. */
typedef struct {
  PlyScenario *scenario;
  PlyOpening opening;
  GFile *file;
  char *stamp;
} Document;

static void free_document(gpointer data) {
  Document *document = data;
  g_clear_pointer(&document->scenario, ply_scenario_free);
  g_clear_object(&document->file);
  g_free(document->stamp);
  g_free(document);
}

static void show_document(PlyContext *context, gpointer data) {
  Document *document = data;
  ply_session_open_read(context->session, g_steal_pointer(&document->scenario), document->file,
                        document->stamp, document->opening);
}

void ply_files_show(PlyContext *context, PlyScenario *scenario, PlyOpening opening) {
  Document document = {scenario, opening};
  ply_files_guard(context, show_document, g_memdup2(&document, sizeof document), free_document);
}

void ply_files_show_read(PlyContext *context, PlyScenario *scenario, GFile *file,
                         const char *stamp) {
  Document document = {scenario, PLY_OPEN_FILE, .stamp = g_strdup(stamp)};
  g_set_object(&document.file, file);
  ply_files_guard(context, show_document, g_memdup2(&document, sizeof document), free_document);
}

static void on_read(PlyTransfer *transfer, gpointer context) {
  if (report(context, transfer, _("Could Not Open “%s”")))
    ply_files_show_read(context, g_steal_pointer(&transfer->scenario),
                        ply_file_is_scenario(transfer->file) ? transfer->file : NULL,
                        transfer->stamp);
}

void ply_files_open(PlyContext *context, GFile *file) {
  gboolean is_taken = FALSE;
  if (file == NULL)
    return;
  g_signal_emit_by_name(context, "open", file, &is_taken);
  if (!is_taken)
    ply_session_read(context->session, file, on_read, context);
}

static void on_chosen_to_open(GFile *file, gpointer context) {
  ply_files_open(context, file);
}

static void activate_open(GSimpleAction *action, GVariant *parameter, gpointer context) {
  ply_choose(context,
             &(PlyChoosing){PLY_CHOOSE_OPEN, _("Open"), .filter = _("Scenarios, Maps and Lessons"),
                            .suffixes = (const char *[]){"scenario", "txt", "map", "lay", "md",
                                                         "markdown", "json", "jsonl", NULL}},
             on_chosen_to_open, context);
}

static void activate_open_file(GSimpleAction *action, GVariant *location, gpointer context) {
  g_autoptr(GFile) file = g_file_new_for_commandline_arg(g_variant_get_string(location, NULL));
  ply_files_open(context, file);
}

static void activate_reload(GSimpleAction *action, GVariant *parameter, gpointer context) {
  ply_files_open(context, ply_session_get_file(PLY_CONTEXT(context)->session));
}

static void activate_save(GSimpleAction *action, GVariant *parameter, gpointer context) {
  save(new_saving(context, NULL, NULL, NULL));
}

static void activate_save_as(GSimpleAction *action, GVariant *parameter, gpointer context) {
  save_as(new_saving(context, NULL, NULL, NULL));
}

static gboolean on_drop(PlyContext *context, const GValue *value) {
  ply_files_open(context, g_value_get_object(value));
  return TRUE;
}

void ply_files_add_actions(PlyContext *context) {
  static const GActionEntry actions[] = {
      {"open", activate_open}, {"open-file", activate_open_file, "s"}, {"reload", activate_reload},
      {"save", activate_save}, {"save-as", activate_save_as},
  };
  ply_actions_add(context, actions, G_N_ELEMENTS(actions));
  GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), context);
  gtk_widget_add_controller(GTK_WIDGET(context->window), GTK_EVENT_CONTROLLER(target));
}
