#include "app/arena/arena-window.h"

#include "app/arena/exports.h"
#include "app/arena/form.h"
#include "app/arena/results-view.h"
#include "app/files/files.h"
#include "app/kit/companion.h"
#include "lab/arena/command.h"

/* The least rest between two showings of the results so far. */
#define REFRESH_INTERVAL (200 * G_TIME_SPAN_MILLISECOND)

G_DECLARE_FINAL_TYPE(PlyArenaWindow, ply_arena_window, PLY, ARENA_WINDOW, AdwWindow)

struct _PlyArenaWindow {
  AdwWindow parent;
  PlyArena *arena;       /* whose results are on show, or NULL */
  GCancellable *running; /* the job that reads the boards or plays; NULL at rest */
  GCancellable *copying; /* the one that fetches the results so far */
  gint64 shown_at;
  gconstpointer opened; /* the last game handed to the owner, only to tell it from a document */
  gboolean is_stale;    /* the document has changed since the form saw it */

  AdwWindowTitle *title;
  PlyToasts toasts;
  PlyArenaForm *form;
  PlyResultsView *results;
  GtkStack *pages;
  GtkWidget *run, *stop, *resume, *tools;
  GtkProgressBar *progress;
  GtkLabel *count, *notice, *error, *command;
};

G_DEFINE_FINAL_TYPE(PlyArenaWindow, ply_arena_window, ADW_TYPE_WINDOW)

/* What a worker is given and gives back. Each kind of work uses a part. */
typedef struct {
  PlyArena *arena;
  PlyArenaPlan *plan;
  char *command;
  PlyResults *results;
  PlyFinding *finding;
  guint index;
  int seat;
  PlyScenario *recording;
  GError *error;
} ArenaJob;

static void free_job(gpointer data) {
  ArenaJob *job = data;
  g_clear_pointer(&job->arena, ply_arena_unref);
  g_clear_pointer(&job->plan, ply_arena_plan_free);
  g_clear_pointer(&job->finding, ply_finding_free);
  g_clear_pointer(&job->results, ply_results_free);
  g_clear_pointer(&job->recording, ply_scenario_free);
  g_clear_error(&job->error);
  g_free(job->command);
  g_free(job);
}

static void start_job(PlyArenaWindow *self, const PlyJobKind *kind, ArenaJob job,
                      GCancellable **slot) {
  ply_context_start_job(self, kind, g_memdup2(&job, sizeof job), slot);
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

/* The focus goes from the button that is hidden to the one that takes its place. */
static void show_buttons(PlyArenaWindow *self, gboolean has_more) {
  gboolean is_running = self->running != NULL;
  gboolean loses_focus = is_running
                             ? gtk_widget_is_focus(self->run) || gtk_widget_is_focus(self->resume)
                             : gtk_widget_is_focus(self->stop);
  gtk_widget_set_visible(self->resume, !is_running && has_more);
  gtk_widget_set_visible(self->run, !is_running);
  gtk_widget_set_visible(self->stop, is_running);
  gtk_window_set_default_widget(GTK_WINDOW(self), is_running ? NULL : self->run);
  if (loses_focus)
    gtk_widget_grab_focus(is_running ? self->stop : self->run);
}

static void show_progress(PlyArenaWindow *self) {
  const PlyResults *results = ply_results_view_get(self->results);
  guint done = results != NULL ? results->games->len : 0;
  guint total = results != NULL ? ply_arena_count_total(self->arena) : 0;
  /* The form follows the document, which may be of another game by now. */
  g_autofree char *line =
      results != NULL && results->game != ply_arena_form_get_game(self->form)
          ? g_strdup_printf(_("Earlier results, of %s"), _(results->game->label))
          : describe_count(done, total, self->running != NULL);
  gtk_label_set_label(self->count, line);
  gtk_progress_bar_set_fraction(self->progress, total > 0 ? (double)done / total : 0);
  gtk_widget_set_opacity(GTK_WIDGET(self->progress), done < total);
  gtk_widget_set_sensitive(self->tools, results != NULL);
  show_buttons(self, done < total);
}

static void show_results(PlyArenaWindow *self, PlyResults *results, PlyFinding *finding) {
  g_autofree char *forfeits = ply_summary_forfeits(results);
  g_autofree char *defaults = ply_summary_default_moves(results);
  g_autofree char *repeats = ply_results_repeat_notice(results);
  g_autoptr(GString) notice = g_string_new(NULL);
  if (repeats != NULL)
    g_string_printf(notice, "%s %s\n", repeats, _("More random opening moves vary the games."));
  if (defaults != NULL)
    g_string_append_printf(notice, "%s\n", defaults);
  if (forfeits != NULL)
    g_string_append_len(notice, forfeits, (gssize)strcspn(forfeits, "\n"));
  ply_label_show(self->notice, g_strchomp(notice->str));
  ply_results_view_show(self->results, results, finding);
  gtk_stack_set_visible_child_name(self->pages, "results");
  show_progress(self);
  self->shown_at = g_get_monotonic_time();
}

static void copy_in_thread(gpointer data, GCancellable *cancellable) {
  ArenaJob *job = data;
  job->results = ply_arena_results(job->arena);
  job->finding = ply_finding_new(job->results);
}

static void on_copied(gpointer self, gpointer data) {
  ArenaJob *job = data;
  show_results(self, g_steal_pointer(&job->results), g_steal_pointer(&job->finding));
}

/* Showing results can take longer than the wait for the next. The job is unawaited, so that it
 * yields to drawing: otherwise a busy machine would never get to a frame. */
static void on_playing(gpointer window, gpointer data, double fraction) {
  static const PlyJobKind kind = {copy_in_thread, on_copied, free_job, .is_unawaited = TRUE};
  PlyArenaWindow *self = window;
  if (self->copying == NULL && g_get_monotonic_time() - self->shown_at >= REFRESH_INTERVAL &&
      ply_arena_count_done(self->arena) != ply_results_view_get(self->results)->games->len)
    start_job(self, &kind, (ArenaJob){ply_arena_ref(self->arena)}, &self->copying);
}

static void play_in_thread(gpointer data, GCancellable *cancellable) {
  ArenaJob *job = data;
  ply_arena_run(job->arena, cancellable, &job->error);
  copy_in_thread(job, cancellable);
}

static void come_to_rest(gpointer self, gpointer job) {
  show_error(self, ((ArenaJob *)job)->error);
  show_progress(self);
}

/* The games that were finished before a stop are still wanted. */
static void on_played(gpointer self, gpointer job) {
  ply_job_cancel(&PLY_ARENA_WINDOW(self)->copying);
  on_copied(self, job);
  come_to_rest(self, job);
}

static void play(PlyArenaWindow *self) {
  static const PlyJobKind kind = {play_in_thread, on_played, free_job, .cancelled = on_played,
                                  .progress = on_playing};
  start_job(self, &kind, (ArenaJob){ply_arena_ref(self->arena)}, &self->running);
  show_error(self, NULL);
  show_progress(self);
}

static void plan_in_thread(gpointer data, GCancellable *cancellable) {
  ArenaJob *job = data;
  if (ply_arena_plan_read_boards(job->plan, cancellable, &job->error))
    job->arena = ply_arena_new(job->plan, &job->error);
  if (job->arena != NULL)
    job->command = ply_arena_plan_command(job->plan);
}

/* A plan that is refused leaves the last results as they are. */
static void on_planned(gpointer window, gpointer data) {
  PlyArenaWindow *self = window;
  ArenaJob *job = data;
  if (job->arena == NULL) {
    come_to_rest(self, job);
    return;
  }
  g_clear_pointer(&self->arena, ply_arena_unref);
  self->arena = g_steal_pointer(&job->arena);
  gtk_label_set_label(self->command, job->command);
  g_autoptr(GString) notices = g_string_new(NULL);
  for (guint i = 0; i < job->plan->boards->len; i++)
    ply_scenario_add_notice_to(ply_arena_plan_board(job->plan, i)->scenario, notices);
  if (notices->len > 0)
    ply_toast_show(&self->toasts, notices->str, NULL, NULL);
  PlyResults *none_yet = ply_arena_results(self->arena);
  play(self);
  show_results(self, none_yet, ply_finding_new(none_yet));
}

static void run(GtkWidget *widget, const char *action, GVariant *parameter) {
  static const PlyJobKind kind = {plan_in_thread, on_planned, free_job, .cancelled = come_to_rest};
  PlyArenaWindow *self = PLY_ARENA_WINDOW(widget);
  g_autoptr(GError) error = NULL;
  if (self->running != NULL)
    return;
  PlyArenaPlan *plan = ply_arena_form_read(self->form, &error);
  if (plan != NULL)
    start_job(self, &kind, (ArenaJob){.plan = plan}, &self->running);
  show_error(self, error);
  show_progress(self);
}

static void stop(GtkWidget *widget, const char *action, GVariant *parameter) {
  g_cancellable_cancel(PLY_ARENA_WINDOW(widget)->running);
}

static void export(GtkWidget *widget, const char *action, GVariant *id) {
  PlyArenaWindow *self = PLY_ARENA_WINDOW(widget);
  if (self->arena != NULL)
    ply_arena_export(GTK_WINDOW(self), &self->toasts, self->arena,
                     ply_results_view_get(self->results), g_variant_get_string(id, NULL));
}

static void fetch_in_thread(gpointer data, GCancellable *cancellable) {
  ArenaJob *job = data;
  job->recording = ply_arena_recording(job->arena, job->index, cancellable, &job->error);
}

static void on_fetched(gpointer window, gpointer data) {
  PlyArenaWindow *self = window;
  ArenaJob *job = data;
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
  start_job(self, &kind, (ArenaJob){ply_arena_ref(self->arena), .index = index, .seat = seat},
            NULL);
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
  PlyArenaWindow *self = ply_companion_of(context, ply_arena_window_get_type());
  if (!gtk_widget_get_realized(GTK_WIDGET(self)))
    ply_follow(self, PLY_CONTEXT(context)->session, "changed", G_CALLBACK(on_session_changed));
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
  return GTK_WINDOW_CLASS(ply_arena_window_parent_class)->close_request(window);
}

static void ply_arena_window_finalize(GObject *object) {
  g_clear_pointer(&PLY_ARENA_WINDOW(object)->arena, ply_arena_unref);
  G_OBJECT_CLASS(ply_arena_window_parent_class)->finalize(object);
}

static void ply_arena_window_class_init(PlyArenaWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  PLY_SET_TEMPLATE(class, "arena-window.ui", PlyArenaWindow, title, form, results, pages, run, stop,
                   resume, tools, progress, count, notice, error, command);
  PLY_BIND_CALLBACKS(class, play, on_copy_command, on_active_changed);
  gtk_widget_class_bind_template_child_full(widget_class, "toasts", FALSE,
                                            offsetof(PlyArenaWindow, toasts.overlay));
  G_OBJECT_CLASS(class)->finalize = ply_arena_window_finalize;
  GTK_WINDOW_CLASS(class)->close_request = ply_arena_window_close_request;
  gtk_widget_class_install_action(widget_class, "arena.run", NULL, run);
  gtk_widget_class_install_action(widget_class, "arena.stop", NULL, stop);
  gtk_widget_class_install_action(widget_class, "arena.export", "s", export);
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
