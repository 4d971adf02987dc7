#include "app/arena/arena-private.h"

#include "app/files/files.h"
#include "app/kit/companion.h"
#include "app/kit/toast.h"

#define POLL_MS 250

G_DEFINE_FINAL_TYPE(PlyArenaWindow, ply_arena_window, ADW_TYPE_WINDOW)

/* What a worker is given and gives back. Each kind of work uses a part. */
typedef struct {
  PlyArenaRequest *request;
  PlyArena *arena;
  char *command, *notices;
  PlyResults *results;
  guint index;
  int seat;
  PlyScenario *recording;
  GCancellable *stop; /* the user's; what was done before it is still wanted */
  GError *error;
} Job;

static void free_job(gpointer data) {
  Job *job = data;
  g_clear_pointer(&job->request, ply_arena_request_free);
  g_clear_pointer(&job->arena, ply_arena_unref);
  g_clear_pointer(&job->results, ply_results_free);
  g_clear_pointer(&job->recording, ply_scenario_free);
  g_clear_object(&job->stop);
  g_clear_error(&job->error);
  g_free(job->command);
  g_free(job->notices);
  g_free(job);
}

static void dispatch(PlyArenaWindow *self, const PlyJobKind *kind, Job job) {
  job.stop = self->running != NULL ? g_object_ref(self->running) : NULL;
  ply_job_start(ply_session_get_jobs(ply_context_of_companion(self)->session), kind, self,
                g_memdup2(&job, sizeof job), NULL);
}

static void show_error(PlyArenaWindow *self, const GError *error) {
  gboolean is_news = error != NULL && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *sentence = is_news ? ply_sentence_of(error->message) : NULL;
  ply_label_show(self->error, sentence);
}

static char *describe_count(guint done, guint total, gboolean is_running) {
  return g_strdup_printf(is_running || done == total ? _("Games played: %u of %u")
                                                     : _("Stopped. Games played: %u of %u"),
                         done, total);
}

static void show_progress(PlyArenaWindow *self) {
  const PlyResults *results = ply_results_view_get(self->results);
  gboolean is_running = self->running != NULL;
  guint done = results != NULL ? results->games->len : 0;
  guint total = results != NULL ? results->n_planned : 0;
  /* The form follows the document, which may be of another game by now. */
  g_autofree char *line =
      results != NULL && results->game != ply_arena_form_get_game(self->form)
          ? g_strdup_printf(_("Earlier results, of %s"), _(results->game->label))
          : describe_count(done, total, is_running);
  gtk_label_set_label(self->count, line);
  gtk_progress_bar_set_fraction(self->progress, total > 0 ? (double)done / total : 0);
  gtk_widget_set_opacity(GTK_WIDGET(self->progress), done < total);
  gtk_widget_set_visible(self->resume, !is_running && done < total);
  gtk_widget_set_sensitive(self->tools, results != NULL);
  gtk_widget_set_visible(self->run, !is_running);
  gtk_widget_set_visible(self->stop, is_running);
  gtk_window_set_default_widget(GTK_WINDOW(self), is_running ? NULL : self->run);
}

static void show_results(PlyArenaWindow *self, PlyResults *results) {
  g_autofree char *forfeits = ply_summary_forfeits(results);
  g_autofree char *repeats = ply_results_repeat_notice(results);
  g_autoptr(GString) notice = g_string_new(NULL);
  if (repeats != NULL)
    g_string_printf(notice, "%s %s\n", repeats, _("More random opening moves vary the games."));
  if (forfeits != NULL)
    g_string_append_len(notice, forfeits, (gssize)strcspn(forfeits, "\n"));
  ply_label_show(self->notice, g_strchomp(notice->str));
  ply_results_view_show(self->results, results);
  gtk_stack_set_visible_child_name(self->pages, "results");
  show_progress(self);
}

static void copy_in_thread(gpointer data, GCancellable *cancellable) {
  Job *job = data;
  job->results = ply_arena_results(job->arena);
}

static void on_polled(gpointer source, gpointer data) {
  PlyArenaWindow *self = PLY_ARENA_WINDOW(source);
  Job *job = data;
  self->is_polling = FALSE;
  if (self->poll != 0 && job->arena == self->arena)
    show_results(self, g_steal_pointer(&job->results));
}

static gboolean poll_results(gpointer data) {
  PlyArenaWindow *self = data;
  if (!self->is_polling &&
      ply_arena_count_done(self->arena) != ply_results_view_get(self->results)->games->len) {
    self->is_polling = TRUE;
    static const PlyJobKind kind = {copy_in_thread, on_polled, free_job};
    dispatch(self, &kind, (Job){.arena = ply_arena_ref(self->arena)});
  }
  return G_SOURCE_CONTINUE;
}

static void come_to_rest(PlyArenaWindow *self, const GError *error) {
  gboolean had_focus = gtk_widget_is_focus(self->stop);
  g_clear_handle_id(&self->poll, g_source_remove);
  g_clear_object(&self->running);
  show_error(self, error);
  show_progress(self);
  if (had_focus)
    gtk_widget_grab_focus(self->run);
}

static void play_in_thread(gpointer data, GCancellable *cancellable) {
  Job *job = data;
  ply_arena_run(job->arena, job->stop, &job->error);
  copy_in_thread(job, cancellable);
}

static void on_played(gpointer source, gpointer data) {
  Job *job = data;
  show_results(PLY_ARENA_WINDOW(source), g_steal_pointer(&job->results));
  come_to_rest(PLY_ARENA_WINDOW(source), job->error);
}

static void play(PlyArenaWindow *self) {
  self->poll = g_timeout_add(POLL_MS, poll_results, self);
  static const PlyJobKind kind = {play_in_thread, on_played, free_job};
  dispatch(self, &kind, (Job){.arena = ply_arena_ref(self->arena)});
}

static void plan_in_thread(gpointer data, GCancellable *cancellable) {
  Job *job = data;
  GString *notices = g_string_new(NULL);
  job->arena = ply_arena_request_plan(job->request, &job->command, notices, job->stop, &job->error);
  job->notices = g_string_free(notices, notices->len == 0);
}

/* A request that is refused leaves the last results as they are. */
static void on_planned(gpointer source, gpointer data) {
  PlyArenaWindow *self = PLY_ARENA_WINDOW(source);
  Job *job = data;
  if (job->arena == NULL) {
    come_to_rest(self, job->error);
    return;
  }
  g_clear_pointer(&self->arena, ply_arena_unref);
  self->arena = g_steal_pointer(&job->arena);
  gtk_label_set_label(self->command, job->command);
  if (job->notices != NULL)
    ply_toast_show(&self->toasts, job->notices, NULL, NULL);
  show_results(self, ply_arena_results(self->arena));
  play(self);
}

static void begin(PlyArenaWindow *self) {
  gboolean had_focus = gtk_widget_is_focus(self->run) || gtk_widget_is_focus(self->resume);
  self->running = g_cancellable_new();
  show_error(self, NULL);
  show_progress(self);
  if (had_focus)
    gtk_widget_grab_focus(self->stop);
}

static void run(GtkWidget *widget, const char *action, GVariant *parameter) {
  PlyArenaWindow *self = PLY_ARENA_WINDOW(widget);
  g_autoptr(GError) error = NULL;
  if (self->running != NULL)
    return;
  PlyArenaRequest *request = ply_arena_form_read(self->form, &error);
  show_error(self, error);
  if (request == NULL)
    return;
  begin(self);
  static const PlyJobKind kind = {plan_in_thread, on_planned, free_job};
  dispatch(self, &kind, (Job){request});
}

static void on_resume(PlyArenaWindow *self) {
  begin(self);
  play(self);
}

static void stop(GtkWidget *widget, const char *action, GVariant *parameter) {
  g_cancellable_cancel(PLY_ARENA_WINDOW(widget)->running);
}

static void fetch_in_thread(gpointer data, GCancellable *cancellable) {
  Job *job = data;
  job->recording = ply_arena_recording(job->arena, job->index, cancellable, &job->error);
}

static void on_fetched(gpointer source, gpointer data) {
  PlyArenaWindow *self = PLY_ARENA_WINDOW(source);
  Job *job = data;
  show_error(self, job->error);
  if (job->recording == NULL)
    return;
  job->recording->seat = job->seat;
  self->opened = job->recording;
  gtk_window_present(ply_context_of_companion(self)->window);
  ply_files_show(ply_context_of_companion(self), g_steal_pointer(&job->recording),
                 PLY_OPEN_EXAMPLE);
}

static void on_open(PlyArenaWindow *self, guint index, int seat) {
  static const PlyJobKind kind = {fetch_in_thread, on_fetched, free_job};
  dispatch(self, &kind, (Job){.arena = ply_arena_ref(self->arena), .index = index, .seat = seat});
}

static void on_copy_command(PlyArenaWindow *self, GtkWidget *button) {
  gdk_clipboard_set_text(gtk_widget_get_clipboard(button), gtk_label_get_label(self->command));
  gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(button, GTK_TYPE_POPOVER)));
  ply_toast_show(&self->toasts, _("The command is on the clipboard."), NULL, NULL);
}

static void follow_document(PlyArenaWindow *self) {
  PlySession *session = ply_context_of_companion(self)->session;
  g_autofree char *title = ply_session_dup_title(session);
  self->is_stale = FALSE;
  adw_window_title_set_subtitle(self->title, _(ply_session_get_game(session)->label));
  ply_arena_form_set_document(self->form, ply_session_get_timeline(session),
                              ply_session_get_match(session), title);
  show_progress(self);
}

/* A game opened from here is something to look at, not the next board to play on. */
static void on_session_changed(PlyArenaWindow *self, PlyChanges changes, PlySession *session) {
  if (changes & (PLY_CHANGED_DOCUMENT | PLY_CHANGED_PLAYERS))
    self->is_stale = ply_session_get_scenario(session) != self->opened;
  if (self->is_stale)
    self->opened = NULL;
}

static void on_active_changed(PlyArenaWindow *self) {
  if (self->is_stale && gtk_window_is_active(GTK_WINDOW(self)) && ply_context_of_companion(self))
    follow_document(self);
}

static void present(GSimpleAction *action, GVariant *parameter, gpointer context) {
  PlyArenaWindow *self = ply_companion_of(context, PLY_TYPE_ARENA_WINDOW);
  if (!gtk_widget_get_realized(GTK_WIDGET(self)))
    g_signal_connect_object(PLY_CONTEXT(context)->session, "changed",
                            G_CALLBACK(on_session_changed), self, G_CONNECT_SWAPPED);
  if (self->opened == NULL)
    follow_document(self);
  gtk_window_present(GTK_WINDOW(self));
}

void ply_arena_add_actions(PlyContext *context) {
  static const GActionEntry actions[] = {{"arena", present}};
  ply_actions_add(context, actions, G_N_ELEMENTS(actions));
}

/* Nothing goes on unseen. The results stay for when it is opened again. */
static gboolean ply_arena_window_close_request(GtkWindow *window) {
  g_cancellable_cancel(PLY_ARENA_WINDOW(window)->running);
  g_clear_handle_id(&PLY_ARENA_WINDOW(window)->poll, g_source_remove);
  return GTK_WINDOW_CLASS(ply_arena_window_parent_class)->close_request(window);
}

static void ply_arena_window_finalize(GObject *object) {
  PlyArenaWindow *self = PLY_ARENA_WINDOW(object);
  g_clear_handle_id(&self->poll, g_source_remove);
  g_clear_pointer(&self->arena, ply_arena_unref);
  g_clear_object(&self->running);
  G_OBJECT_CLASS(ply_arena_window_parent_class)->finalize(object);
}

static void bind_template(GtkWidgetClass *class) {
  gtk_widget_class_set_template_from_resource(class, PLY_RESOURCE("arena-window.ui"));
  gtk_widget_class_bind_template_child(class, PlyArenaWindow, title);
  gtk_widget_class_bind_template_child_full(class, "toasts", FALSE,
                                            offsetof(PlyArenaWindow, toasts.overlay));
  gtk_widget_class_bind_template_child(class, PlyArenaWindow, form);
  gtk_widget_class_bind_template_child(class, PlyArenaWindow, results);
  gtk_widget_class_bind_template_child(class, PlyArenaWindow, pages);
  gtk_widget_class_bind_template_child(class, PlyArenaWindow, run);
  gtk_widget_class_bind_template_child(class, PlyArenaWindow, stop);
  gtk_widget_class_bind_template_child(class, PlyArenaWindow, resume);
  gtk_widget_class_bind_template_child(class, PlyArenaWindow, tools);
  gtk_widget_class_bind_template_child(class, PlyArenaWindow, progress);
  gtk_widget_class_bind_template_child(class, PlyArenaWindow, count);
  gtk_widget_class_bind_template_child(class, PlyArenaWindow, notice);
  gtk_widget_class_bind_template_child(class, PlyArenaWindow, error);
  gtk_widget_class_bind_template_child(class, PlyArenaWindow, command);
  gtk_widget_class_bind_template_callback(class, on_resume);
  gtk_widget_class_bind_template_callback(class, on_copy_command);
  gtk_widget_class_bind_template_callback(class, on_active_changed);
}

static void ply_arena_window_class_init(PlyArenaWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ply_arena_window_finalize;
  GTK_WINDOW_CLASS(class)->close_request = ply_arena_window_close_request;
  bind_template(widget_class);
  gtk_widget_class_install_action(widget_class, "arena.run", NULL, run);
  gtk_widget_class_install_action(widget_class, "arena.stop", NULL, stop);
  gtk_widget_class_install_action(widget_class, "arena.export", "s", ply_arena_window_export);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F5, 0, "arena.run", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "arena.stop", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                      NULL);
}

static void ply_arena_window_init(PlyArenaWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_swapped(ply_results_view_get_games(self->results), "open", G_CALLBACK(on_open),
                           self);
  show_progress(self);
}
