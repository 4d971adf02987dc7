#include "app/files/files.h"

#include "app/files/file-watch.h"
#include "app/kit/choosers.h"
#include "app/kit/errand.h"
#include "app/kit/recent.h"
#include "app/status.h"
#include "app/teach/course.h"
#include "base/file.h"
#include "document/format/scenario-io.h"

/* What is to follow a dialog or a worker. */
typedef struct {
  PlyWindow *window;
  PlyWindowFunc then;
  gpointer data;
  GDestroyNotify free_data;
} Sequel;

static Sequel *new_sequel(PlyWindow *window, PlyWindowFunc then, gpointer data,
                          GDestroyNotify free_data) {
  Sequel *sequel = g_new(Sequel, 1);
  *sequel = (Sequel){g_object_ref(window), then, data, free_data};
  return sequel;
}

static void free_sequel(Sequel *sequel) {
  if (sequel->free_data != NULL)
    sequel->free_data(sequel->data);
  g_object_unref(sequel->window);
  g_free(sequel);
}

static gboolean is_open(PlyWindow *window) {
  return gtk_window_get_application(GTK_WINDOW(window)) != NULL;
}

static void follow(const Sequel *sequel) {
  if (sequel->then != NULL && is_open(sequel->window))
    sequel->then(sequel->window, sequel->data);
}

/* A scenario on its way to or from a file. */
typedef struct {
  PlyScenario *scenario;
  GFile *file;
  PlyOpening opening;
  guint revision;
  char *stamp; /* of the file: as it must be before writing, and as it is afterwards */
  gboolean trimmed, is_in_conflict, was_unknown;
  GError *error;
  Sequel *sequel;
} Parcel;

static Parcel *new_parcel(PlyScenario *scenario, GFile *file, Sequel *sequel) {
  Parcel *parcel = g_new(Parcel, 1);
  *parcel = (Parcel){scenario, file != NULL ? g_object_ref(file) : NULL, .sequel = sequel};
  return parcel;
}

static void free_parcel(gpointer data) {
  Parcel *parcel = data;
  g_clear_pointer(&parcel->scenario, ply_scenario_free);
  g_clear_object(&parcel->file);
  g_free(parcel->stamp);
  g_clear_error(&parcel->error);
  g_clear_pointer(&parcel->sequel, free_sequel);
  g_free(parcel);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parcel, free_parcel)

/* `heading` is a format with one %s, for the file's name. */
static void report_failure(PlyWindow *window, const Parcel *parcel, const char *heading) {
  g_autofree char *name = ply_file_display_name(parcel->file);
  g_autofree char *filled = g_strdup_printf(heading, name);
  ply_alert(window, filled, parcel->error->message);
}

static void write_in_thread(GTask *task, gpointer source, gpointer data,
                            GCancellable *cancellable) {
  Parcel *parcel = data;
  g_autofree char *expected = g_steal_pointer(&parcel->stamp);
  /* The text is made first, since that may take long and the file may change meanwhile. */
  g_autofree char *text = ply_scenario_write(parcel->scenario, &parcel->trimmed, &parcel->error);
  g_autofree char *found = expected != NULL ? ply_file_stamp(parcel->file) : NULL;
  parcel->is_in_conflict = ply_stamp_conflicts(found, expected);
  parcel->was_unknown = g_strcmp0(expected, PLY_UNKNOWN_STAMP) == 0;
  if (parcel->is_in_conflict)
    parcel->stamp = g_steal_pointer(&found);
  else if (text != NULL && ply_file_save(parcel->file, text, strlen(text), &parcel->error))
    parcel->stamp = ply_file_stamp(parcel->file);
  g_task_return_boolean(task, TRUE);
}

static void write_document(GFile *file, const char *stamp, Sequel *sequel);
static void save_as(Sequel *sequel);

static void on_conflict_answered(PlyAnswer answer, gpointer data) {
  g_autoptr(Parcel) parcel = data;
  if (answer == PLY_ANSWER_ACCEPT)
    save_as(g_steal_pointer(&parcel->sequel));
  else if (answer == PLY_ANSWER_DISCARD)
    write_document(parcel->file, parcel->stamp, g_steal_pointer(&parcel->sequel));
}

static void ask_about_conflict(Parcel *parcel) {
  g_autofree char *name = ply_file_display_name(parcel->file);
  g_autofree char *body =
      g_strdup_printf(parcel->was_unknown ? _("“%s” may have changed since this work was begun. "
                                              "Replacing it loses any such changes.")
                                          : _("Another program has changed “%s” since it was "
                                              "opened. Replacing it loses those changes."),
                      name);
  ply_ask(parcel->sequel->window, _("File Changed on Disk"), body, _("_Replace"), _("Save _As…"),
          on_conflict_answered, parcel);
}

static void on_written(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(Parcel) parcel = data;
  PlySession *session = ply_window_get_session(parcel->sequel->window);
  ply_status_release(parcel->sequel->window);
  if (parcel->error != NULL) {
    report_failure(parcel->sequel->window, parcel, _("Could Not Save “%s”"));
    return;
  }
  if (parcel->is_in_conflict) {
    ask_about_conflict(g_steal_pointer(&parcel));
    return;
  }
  ply_recent_add(parcel->file);
  if (parcel->revision != 0) {
    ply_file_watch_set_stamp(parcel->sequel->window, parcel->file, parcel->stamp);
    ply_session_mark_saved(session, parcel->file, parcel->revision);
  }
  if (parcel->trimmed)
    ply_session_notice(session, _("Saved without the bots’ oldest output, which did not fit"));
  follow(parcel->sequel);
}

/* Closing the window does not stop it. The callback frees the parcel, so that no widget is let go
 * of on the worker's thread. */
static void write_parcel(Parcel *parcel) {
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_written, parcel);
  g_task_set_task_data(task, parcel, NULL);
  ply_status_hold(parcel->sequel->window);
  g_task_run_in_thread(task, write_in_thread);
}

void ply_files_write(PlyWindow *window, PlyScenario *scenario, GFile *file, PlyWindowFunc then,
                     gpointer data, GDestroyNotify free_data) {
  write_parcel(new_parcel(scenario, file, new_sequel(window, then, data, free_data)));
}

/* With a `stamp`, only that version of the file is replaced without asking. */
static void write_document(GFile *file, const char *stamp, Sequel *sequel) {
  Parcel *parcel = new_parcel(NULL, file, sequel);
  parcel->stamp = g_strdup(stamp);
  parcel->scenario =
      ply_session_snapshot(ply_window_get_session(sequel->window), &parcel->revision);
  write_parcel(parcel);
}

static void save_to(GFile *file, gpointer sequel) {
  if (file != NULL)
    write_document(file, NULL, sequel);
  else
    free_sequel(sequel);
}

static void save_as(Sequel *sequel) {
  PlySession *session = ply_window_get_session(sequel->window);
  GFile *file = ply_session_get_file(session);
  g_autofree char *title = ply_session_dup_title(session);
  g_autofree char *name =
      file != NULL ? ply_file_display_name(file) : ply_scenario_file_name(title);
  g_autoptr(GFile) folder = file != NULL ? g_file_get_parent(file) : NULL;
  ply_choose(sequel->window,
             &(PlyChoosing){PLY_CHOOSE_SAVE, _("Save As"), name, folder, PLY_SCENARIO_FILTER},
             save_to, sequel);
}

static void save(Sequel *sequel) {
  GFile *file = ply_session_get_file(ply_window_get_session(sequel->window));
  if (file != NULL)
    write_document(file, ply_file_watch_get_stamp(sequel->window, file), sequel);
  else
    save_as(sequel);
}

static void on_guard_answered(PlyAnswer answer, gpointer sequel) {
  if (answer == PLY_ANSWER_ACCEPT) {
    save(sequel);
    return;
  }
  if (answer == PLY_ANSWER_DISCARD)
    follow(sequel);
  free_sequel(sequel);
}

void ply_files_guard(PlyWindow *window, PlyWindowFunc then, gpointer data,
                     GDestroyNotify free_data) {
  PlySession *session = ply_window_get_session(window);
  Sequel *sequel = new_sequel(window, then, data, free_data);
  ply_playback_pause(ply_playback_of(session));
  if (!ply_session_is_modified(session)) {
    on_guard_answered(PLY_ANSWER_DISCARD, sequel);
    return;
  }
  g_autofree char *title = ply_session_dup_title(session);
  g_autofree char *body =
      g_strdup_printf(_("“%s” has changes that will be lost unless you save them."), title);
  ply_ask(window, _("Save Changes?"), body, _("_Discard"), _("_Save"), on_guard_answered, sequel);
}

static void show_parcel(PlyWindow *window, gpointer data) {
  Parcel *parcel = data;
  PlySession *session = ply_window_get_session(window);
  g_autofree char *notice = g_steal_pointer(&parcel->scenario->notice);
  ply_session_open(session, g_steal_pointer(&parcel->scenario), parcel->file, parcel->opening);
  if (parcel->file != NULL)
    ply_file_watch_set_stamp(window, parcel->file, parcel->stamp);
  if (notice != NULL)
    ply_session_notice(session, "%s", notice);
}

void ply_files_show(PlyWindow *window, PlyScenario *scenario, PlyOpening opening) {
  Parcel *parcel = new_parcel(scenario, NULL, NULL);
  parcel->opening = opening;
  ply_files_guard(window, show_parcel, parcel, free_parcel);
}

void ply_files_show_read(PlyWindow *window, PlyScenario *scenario, GFile *file, const char *stamp) {
  Parcel *parcel = new_parcel(scenario, file, NULL);
  parcel->stamp = g_strdup(stamp != NULL ? stamp : PLY_UNKNOWN_STAMP);
  ply_files_guard(window, show_parcel, parcel, free_parcel);
}

static void read_parcel(gpointer data, GCancellable *cancellable) {
  Parcel *parcel = data;
  g_autofree char *name = ply_file_display_name(parcel->file);
  parcel->stamp = ply_file_stamp(parcel->file);
  parcel->scenario = ply_scenario_load(parcel->file, name, cancellable, &parcel->error);
}

/* Saving writes a scenario, so it must never replace a file of another kind, such as a map. */
static gboolean is_ours(GFile *file) {
  g_autofree char *name = ply_file_display_name(file);
  g_autofree char *folded = g_ascii_strdown(name, -1);
  return g_str_has_suffix(folded, ".scenario");
}

static void on_read(gpointer window, gpointer data) {
  Parcel *parcel = data;
  if (parcel->error != NULL) {
    report_failure(window, parcel, _("Could Not Open “%s”"));
    return;
  }
  ply_recent_add(parcel->file);
  if (parcel->scenario->title == NULL && !is_ours(parcel->file))
    parcel->scenario->title = ply_file_display_name(parcel->file);
  ply_files_show_read(window, g_steal_pointer(&parcel->scenario),
                      is_ours(parcel->file) ? parcel->file : NULL, parcel->stamp);
}

void ply_files_open(PlyWindow *window, GFile *file) {
  static const PlyErrand errand = {read_parcel, on_read, free_parcel};
  g_autofree char *name = ply_file_display_name(file);
  if (ply_lesson_is_named(name)) {
    ply_course_open(window, file);
    return;
  }
  ply_errand_start(&errand, window, new_parcel(NULL, file, NULL), NULL);
}

static void on_chosen_to_open(GFile *file, gpointer window) {
  if (file != NULL)
    ply_files_open(window, file);
}

static void activate_open(GSimpleAction *action, GVariant *parameter, gpointer window) {
  ply_choose(window,
             &(PlyChoosing){PLY_CHOOSE_OPEN, _("Open"), .filter = _("Scenarios, Maps and Lessons"),
                            .suffixes =
                                (const char *[]){"scenario", "txt", "map", "md", "markdown", NULL}},
             on_chosen_to_open, window);
}

static void activate_open_file(GSimpleAction *action, GVariant *location, gpointer window) {
  g_autoptr(GFile) file = g_file_new_for_commandline_arg(g_variant_get_string(location, NULL));
  ply_files_open(window, file);
}

static void activate_save(GSimpleAction *action, GVariant *parameter, gpointer window) {
  save(new_sequel(window, NULL, NULL, NULL));
}

static void activate_save_as(GSimpleAction *action, GVariant *parameter, gpointer window) {
  save_as(new_sequel(window, NULL, NULL, NULL));
}

static gboolean on_drop(PlyWindow *window, const GValue *value) {
  ply_files_open(window, g_value_get_object(value));
  return TRUE;
}

void ply_files_add_actions(PlyWindow *window) {
  static const GActionEntry actions[] = {
      {"open", activate_open},
      {"open-file", activate_open_file, "s"},
      {"save", activate_save},
      {"save-as", activate_save_as},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  GtkDropTarget *target = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), window);
  gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
}
