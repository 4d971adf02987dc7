#include "app/blame/mistakes-page.h"

#include "app/blame/mistake-row.h"
#include "app/files/files.h"
#include "app/kit/choosers.h"
#include "app/kit/panel.h"
#include "app/players/bot-list.h"
#include "model/editor.h"
#include "session/findings.h"

/* What the jobs and the page share. The page reads `mistakes` only once they are gathered. */
typedef struct {
  PlyMistakesPlan plan;
  PlyMatch *start;
  char *paths[2];
  PlyMistakes *mistakes;
  GError *error;
} MistakesJob;

G_DECLARE_FINAL_TYPE(PlyMistakesPage, ply_mistakes_page, PLY, MISTAKES_PAGE, PlyPanel)

struct _PlyMistakesPage {
  PlyPanel parent;
  MistakesJob *last; /* may be NULL */
  GCancellable *gathering, *saving;

  GtkLabel *subject, *games, *problem, *hint;
  GtkWidget *waiting, *stop, *again, *save;
  GtkProgressBar *bar;
  GtkBox *rows;
};

G_DEFINE_FINAL_TYPE(PlyMistakesPage, ply_mistakes_page, PLY_TYPE_PANEL)

static void clear_job(gpointer data) {
  MistakesJob *job = data;
  g_clear_pointer(&job->start, ply_match_free);
  g_free(job->paths[0]);
  ply_mistakes_free(job->mistakes);
  g_clear_error(&job->error);
}

static void release_job(gpointer job) {
  g_atomic_rc_box_release_full(job, clear_job);
}

/* Examples */

typedef struct {
  PlyMistakesPage *page;
  MistakesJob *job; /* which keeps the example alive */
  const PlyMistakeExample *example;
} ExampleOpening;

static void free_opening(gpointer opening) {
  release_job(((ExampleOpening *)opening)->job);
  g_free(opening);
}

static void mark(PlyMistakesPage *self, const PlyMistakeExample *example) {
  for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->rows)); row != NULL;
       row = gtk_widget_get_next_sibling(row))
    ply_mistake_row_mark(PLY_MISTAKE_ROW(row), example);
}

/* A stall's loop is drawn by its verdict. */
static void show_example(PlyContext *context, gpointer data) {
  const ExampleOpening *opening = data;
  const PlyMistakeExample *example = opening->example;
  ply_session_open(context->session, ply_scenario_copy(example->recording), NULL, PLY_OPEN_EXAMPLE);
  mark(opening->page, example);
  if (example->kind == &ply_stall_kind)
    ply_findings_blame(context->session, PLY_MISTAKES_BUDGET);
  else if (example->blunder != NULL)
    ply_findings_adopt(context->session, example->forecast);
}

static void on_open(PlyMistakesPage *self, const PlyMistakeExample *example) {
  ExampleOpening opening = {self, g_atomic_rc_box_acquire(self->last), example};
  ply_files_guard(ply_context_of(self), show_example, g_memdup2(&opening, sizeof opening),
                  free_opening);
}

typedef struct {
  MistakesJob *job;
  char *folder;
  GError *error;
} ExampleSaving;

static void save_in_thread(gpointer data, GCancellable *cancellable) {
  ExampleSaving *saving = data;
  ply_mistakes_save(saving->job->mistakes, saving->folder, &saving->error);
}

static void on_saved(gpointer self, gpointer data) {
  const GError *error = ((ExampleSaving *)data)->error;
  g_autofree char *problem = error != NULL ? ply_sentence_of(error->message) : NULL;
  ply_session_notice(ply_panel_session(self), "%s",
                     problem != NULL ? problem : _("The examples are saved."));
}

static void free_saving(gpointer data) {
  ExampleSaving *saving = data;
  release_job(saving->job);
  g_free(saving->folder);
  g_clear_error(&saving->error);
  g_free(saving);
}

static void on_folder_chosen(GFile *folder, gpointer data) {
  static const PlyJobKind kind = {save_in_thread, on_saved, free_saving, .outlives_group = TRUE};
  PlyMistakesPage *self = data;
  if (folder == NULL || self->saving != NULL)
    return;
  if (g_file_peek_path(folder) == NULL) {
    ply_session_notice(ply_panel_session(self), "%s", _("Choose a folder on this computer."));
    return;
  }
  ExampleSaving saving = {g_atomic_rc_box_acquire(self->last), g_file_get_path(folder)};
  ply_context_start_job(self, &kind, g_memdup2(&saving, sizeof saving), &self->saving);
}

static void on_save(PlyMistakesPage *self) {
  ply_choose(ply_context_of(self), &(PlyChoosing){PLY_CHOOSE_FOLDER, _("Folder for the Examples")},
             on_folder_chosen, self);
}

/* The summary */

static void set_busy(PlyMistakesPage *self, gboolean is_busy) {
  gboolean loses_focus = gtk_widget_is_focus(is_busy ? self->again : self->stop);
  gtk_widget_set_visible(self->waiting, is_busy);
  gtk_widget_set_sensitive(self->again, !is_busy);
  gtk_widget_set_sensitive(self->save, gtk_widget_get_first_child(GTK_WIDGET(self->rows)) != NULL);
  if (loses_focus)
    gtk_widget_grab_focus(is_busy ? self->stop : self->again);
}

static void show_ranking(PlyMistakesPage *self, const PlyMistakes *mistakes) {
  g_autofree char *games = ply_mistakes_describe_games(mistakes);
  for (guint i = 0; i < mistakes->tallies->len; i++) {
    GtkWidget *row = ply_mistake_row_new(mistakes, i);
    g_signal_connect_swapped(row, "open", G_CALLBACK(on_open), self);
    gtk_box_append(self->rows, row);
  }
  ply_label_show(self->games, games);
  ply_label_show(self->hint, mistakes->tallies->len > 0 ? _("Points lost per game (a win is 1)")
                                                        : _("No mistake was found."));
}

/* The games that were finished before a stop are still wanted. */
static void on_gathered(gpointer page, gpointer data) {
  PlyMistakesPage *self = page;
  const MistakesJob *job = data;
  if (job != self->last)
    return;
  gboolean is_stopped = g_error_matches(job->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *problem = job->error != NULL && !is_stopped
                                 ? ply_sentence_of(job->error->message)
                                 : ply_mistakes_describe_problems(job->mistakes);
  g_autofree char *gist = ply_abridge(problem);
  ply_label_show(self->problem, gist);
  if (job->mistakes->n_games > 0 && (job->error == NULL || is_stopped))
    show_ranking(self, job->mistakes);
  else if (is_stopped)
    ply_label_show(self->hint, _("Stopped before any game was reviewed."));
  set_busy(self, FALSE);
}

static void gather(gpointer data, GCancellable *cancellable) {
  MistakesJob *job = data;
  job->plan.options =
      (PlyBlameOptions){PLY_MISTAKES_BUDGET, cancellable, ply_job_progress(cancellable)};
  ply_mistakes_gather(job->mistakes, &job->plan, &job->error);
}

static void show_progress(gpointer self, gpointer job, double fraction) {
  gtk_progress_bar_set_fraction(PLY_MISTAKES_PAGE(self)->bar, fraction);
}

static void clear(PlyMistakesPage *self) {
  ply_job_cancel(&self->gathering);
  ply_box_remove_all(self->rows);
  g_clear_pointer(&self->last, release_job);
  ply_label_show(self->games, NULL);
  ply_label_show(self->problem, NULL);
  ply_label_show(self->hint, NULL);
}

static char *name_subject(const MistakesJob *job) {
  if (job->start == NULL)
    return g_filename_display_basename(job->paths[0]);
  int seat = job->plan.series.seat;
  return g_strdup_printf(_("Player %d (%s)"), seat + 1,
                         ply_player_label(job->start->players[seat]));
}

static void start(PlyContext *context, const PlySeries *series, const char *folder) {
  static const PlyJobKind kind = {gather, on_gathered, release_job, .cancelled = on_gathered,
                                  .progress = show_progress};
  PlyMistakesPage *self =
      PLY_MISTAKES_PAGE(gtk_stack_get_child_by_name(context->sidebar, "mistakes"));
  MistakesJob *job = g_atomic_rc_box_new(MistakesJob);
  *job = (MistakesJob){{*series, folder != NULL ? (const char *const *)job->paths : NULL,
                        .n_examples = PLY_MISTAKES_EXAMPLES},
                       folder == NULL ? ply_match_copy(series->start) : NULL,
                       {g_strdup(folder)},
                       ply_mistakes_new()};
  job->plan.series.start = job->start;
  job->plan.series.is_watched = TRUE;
  job->plan.name = g_intern_string(ply_state_name(ply_session_get_match(context->session)->state,
                                                  ply_session_get_seat(context->session)));
  g_autofree char *subject = name_subject(job);
  clear(self);
  self->last = job;
  gtk_label_set_label(self->subject, subject);
  show_progress(self, job, 0);
  set_busy(self, TRUE);
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
  ply_show_sidebar(context, "mistakes");
  ply_context_start_job(self, &kind, g_atomic_rc_box_acquire(job), &self->gathering);
}

void ply_mistakes_page_play(PlyContext *context, const PlySeries *series) {
  start(context, series, NULL);
}

void ply_mistakes_page_read(PlyContext *context, const char *folder) {
  start(context, &(PlySeries){.seat = PLY_NO_SEAT}, folder);
}

static void on_again(PlyMistakesPage *self) {
  start(ply_context_of(self), &self->last->plan.series, self->last->paths[0]);
}

static void on_stop(PlyMistakesPage *self) {
  g_cancellable_cancel(self->gathering);
}

static gboolean on_escape(PlyMistakesPage *self) {
  gboolean is_busy = self->gathering != NULL && gtk_widget_get_mapped(GTK_WIDGET(self));
  if (is_busy)
    on_stop(self);
  return is_busy;
}

static void on_close(PlyMistakesPage *self) {
  clear(self);
  ply_return_to_board(self);
  gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

static void attached(PlyPanel *panel, PlySession *session) {
  ply_follow(panel, ply_context_of(panel), "escape", G_CALLBACK(on_escape));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  if (changes & PLY_CHANGED_OPENED)
    mark(PLY_MISTAKES_PAGE(panel), NULL);
}

static void ply_mistakes_page_finalize(GObject *object) {
  g_clear_pointer(&PLY_MISTAKES_PAGE(object)->last, release_job);
  G_OBJECT_CLASS(ply_mistakes_page_parent_class)->finalize(object);
}

static void ply_mistakes_page_class_init(PlyMistakesPageClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_mistakes_page_finalize;
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "mistakes-page.ui", PlyMistakesPage, subject, games, problem, hint,
                   waiting, stop, again, save, bar, rows);
  PLY_BIND_CALLBACKS(class, on_again, on_stop, on_close, on_save);
}

static void ply_mistakes_page_init(PlyMistakesPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
