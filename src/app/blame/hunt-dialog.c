#include "app/blame/hunt-dialog.h"

#include "app/blame/mistakes-page.h"
#include "app/kit/choosers.h"
#include "app/kit/dialog.h"
#include "app/players/bot-list.h"
#include "app/suite/suites.h"
#include "lab/hunt/hunt.h"
#include "lab/players.h"

G_DECLARE_FINAL_TYPE(PlyHuntDialog, ply_hunt_dialog, PLY, HUNT_DIALOG, PlyDialog)

struct _PlyHuntDialog {
  PlyDialog parent;
  PlyMatch *start;
  int seat;
  gboolean is_summary; /* the games are for a ranking of mistakes, and not for tests */
  GCancellable *hunting;

  GtkWidget *choices, *per_kind_row, *estimates_row, *stalls_row, *recorded;
  GtkLabel *intro, *outcome;
  GtkSpinButton *games, *per_kind;
  GtkSwitch *standard, *estimates, *stalls;
  GtkProgressBar *bar;
};

G_DEFINE_FINAL_TYPE(PlyHuntDialog, ply_hunt_dialog, PLY_TYPE_DIALOG)

typedef struct {
  PlyHuntPlan plan;
  GFile *folder;
  PlyHunt *hunt; /* NULL after a failure */
  GError *error;
} HuntJob;

static void work(gpointer data, GCancellable *cancellable) {
  HuntJob *job = data;
  job->plan.options =
      (PlyBlameOptions){PLY_BLAME_BUDGET, cancellable, ply_job_progress(cancellable)};
  job->hunt = ply_hunt(&job->plan, &job->error);
}

static void free_job(gpointer data) {
  HuntJob *job = data;
  g_clear_pointer(&job->hunt, ply_hunt_free);
  g_clear_error(&job->error);
  g_object_unref(job->folder);
  g_free(job);
}

static void set_busy(PlyHuntDialog *self, gboolean is_busy) {
  ply_dialog_set_ready(self, !is_busy);
  gtk_widget_set_sensitive(self->choices, !is_busy);
  gtk_widget_set_visible(GTK_WIDGET(self->bar), is_busy);
  ply_label_show(self->outcome, NULL);
}

/* A whole traceback would push the dialog off a small screen. */
static void show_problem(PlyHuntDialog *self, const char *message) {
  g_autofree char *gist = ply_abridge(message);
  ply_dialog_show_error(self, gist);
}

static void explain_empty_hunt(PlyHuntDialog *self, const PlyHunt *hunt) {
  g_autoptr(GString) text = g_string_new(_("No new test came of these games."));
  for (PlyHuntOutcome outcome = 0; outcome < PLY_N_HUNT_OUTCOMES; outcome++)
    if (hunt->counts[outcome] > 0)
      g_string_append_printf(text, "\n%u · %s", hunt->counts[outcome],
                             _(ply_hunt_outcomes[outcome].label));
  ply_label_show(self->outcome, text->str);
  show_problem(self, hunt->problem);
}

static void done(gpointer widget, gpointer data) {
  PlyHuntDialog *self = widget;
  const HuntJob *job = data;
  PlyContext *context = ply_context_of(self);
  set_busy(self, FALSE);
  if (job->hunt == NULL) {
    show_problem(self, job->error->message);
    return;
  }
  guint count = job->hunt->tests->len;
  if (count == 0) {
    explain_empty_hunt(self, job->hunt);
    return;
  }
  ply_suites_show(context, job->folder);
  g_autofree char *text =
      g_strdup_printf(ngettext("The hunt wrote %u test", "The hunt wrote %u tests", count), count);
  if (job->hunt->problem != NULL) {
    ply_label_show(self->outcome, text);
    show_problem(self, job->hunt->problem);
    return;
  }
  ply_session_notice(context->session, "%s", text);
  gtk_window_close(GTK_WINDOW(self));
}

static void show_progress(gpointer dialog, gpointer job, double fraction) {
  int n_games = ((HuntJob *)job)->plan.series.n_games;
  g_autofree char *text =
      g_strdup_printf(_("Hunting: game %d of %d"), (int)(fraction * n_games + 0.5), n_games);
  g_object_set(PLY_HUNT_DIALOG(dialog)->bar, "fraction", fraction, "text", text, NULL);
}

static PlySeries read_series(PlyHuntDialog *self) {
  return (PlySeries){self->start, gtk_switch_get_active(self->standard), self->seat,
                     ply_spin_get(self->games)};
}

static gboolean check_folder(PlyHuntDialog *self, GFile *folder) {
  if (folder != NULL && g_file_peek_path(folder) == NULL)
    ply_dialog_show_error(self, _("Choose a folder on this computer."));
  return folder != NULL && g_file_peek_path(folder) != NULL;
}

static void on_chosen(GFile *folder, gpointer data) {
  static const PlyJobKind kind = {work, done, free_job, .progress = show_progress};
  PlyHuntDialog *self = data;
  if (!check_folder(self, folder))
    return;
  HuntJob *job = g_new0(HuntJob, 1);
  job->folder = g_object_ref(folder);
  job->plan = (PlyHuntPlan){read_series(self), .per_kind = ply_spin_get(self->per_kind),
                            .keeps_estimates = gtk_switch_get_active(self->estimates),
                            .keeps_stalls = gtk_switch_get_active(self->stalls),
                            .folder = g_file_peek_path(folder)};
  set_busy(self, TRUE);
  show_progress(self, job, 0);
  ply_context_start_job(self, &kind, job, &self->hunting);
}

static void on_recorded_chosen(GFile *folder, gpointer self) {
  if (!check_folder(self, folder))
    return;
  ply_mistakes_page_read(ply_context_of(self), g_file_peek_path(folder));
  gtk_window_close(self);
}

static void on_choose_recorded(PlyHuntDialog *self) {
  ply_choose(self, &(PlyChoosing){PLY_CHOOSE_FOLDER, _("Folder of Recorded Games")},
             on_recorded_chosen, self);
}

static gboolean confirm(PlyDialog *dialog, GError **error) {
  PlyHuntDialog *self = PLY_HUNT_DIALOG(dialog);
  PlySeries series = read_series(self);
  if (self->is_summary)
    ply_mistakes_page_play(ply_context_of(self), &series);
  else
    ply_choose(self, &(PlyChoosing){PLY_CHOOSE_FOLDER, _("Folder for the Tests")}, on_chosen, self);
  return self->is_summary;
}

static void ply_hunt_dialog_unrealize(GtkWidget *widget) {
  ply_job_cancel(&PLY_HUNT_DIALOG(widget)->hunting);
  GTK_WIDGET_CLASS(ply_hunt_dialog_parent_class)->unrealize(widget);
}

static void ply_hunt_dialog_finalize(GObject *object) {
  g_clear_pointer(&PLY_HUNT_DIALOG(object)->start, ply_match_free);
  G_OBJECT_CLASS(ply_hunt_dialog_parent_class)->finalize(object);
}

static void ply_hunt_dialog_class_init(PlyHuntDialogClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_hunt_dialog_finalize;
  GTK_WIDGET_CLASS(class)->unrealize = ply_hunt_dialog_unrealize;
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  PLY_SET_TEMPLATE(class, "hunt-dialog.ui", PlyHuntDialog, choices, intro, outcome, games, per_kind,
                   standard, bar, per_kind_row, estimates_row, stalls_row, recorded, estimates,
                   stalls);
  PLY_BIND_CALLBACKS(class, on_choose_recorded);
}

static void ply_hunt_dialog_init(PlyHuntDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

/* The recording's first position, with the players that are on screen. */
static PlyMatch *make_start(PlySession *session) {
  const PlyMatch *shown = ply_session_get_match(session);
  PlyMatch *start = ply_timeline_seek(ply_session_get_timeline(session), 0);
  ply_match_set_coming(start, NULL);
  for (int seat = 0; seat < start->state->n_players; seat++) {
    g_autoptr(PlyPlayer) player =
        ply_player_unattended(shown->players[seat], start->state->game, seat);
    ply_match_set_player(start, seat, player);
  }
  return start;
}

static void ask_for_summary(PlyHuntDialog *self) {
  self->is_summary = TRUE;
  g_object_set(self, "title", _("Costliest Mistakes"), "verb", _("_Run"), NULL);
  gtk_widget_set_visible(self->per_kind_row, FALSE);
  gtk_widget_set_visible(self->estimates_row, FALSE);
  gtk_widget_set_visible(self->stalls_row, FALSE);
  gtk_widget_set_visible(self->recorded, TRUE);
}

static void present(GSimpleAction *action, GVariant *target, gpointer context) {
  PlySession *session = PLY_CONTEXT(context)->session;
  PlyHuntDialog *self = g_object_new(ply_hunt_dialog_get_type(), NULL);
  ply_playback_pause(ply_playback_of(session));
  self->start = make_start(session);
  self->seat = ply_session_get_seat(session);
  const PlyState *state = self->start->state;
  if (g_str_equal(g_action_get_name(G_ACTION(action)), "mistakes"))
    ask_for_summary(self);
  g_autofree char *intro = g_strdup_printf(
      self->is_summary ? _("Player %d (%s) plays many games of %s on %d×%d. Its kinds of mistake "
                           "are ranked by the points that they cost, with examples of each.")
                       : _("Player %d (%s) plays many games of %s on %d×%d. Each proven mistake is "
                           "shrunk and saved as a test that it fails. No file is replaced."),
      self->seat + 1, ply_player_label(self->start->players[self->seat]), _(state->game->label),
      state->width, state->height);
  gtk_label_set_label(self->intro, intro);
  ply_dialog_present(self, context);
}

static void follow_game(PlyContext *context) {
  gboolean has_judge = ply_session_get_game(context->session)->judge != NULL;
  ply_action_enable(context, "hunt", has_judge);
  ply_action_enable(context, "mistakes", has_judge);
}

void ply_hunt_add_actions(PlyContext *context) {
  static const GActionEntry actions[] = {{"hunt", present}, {"mistakes", present}};
  ply_actions_add(context, actions, G_N_ELEMENTS(actions));
  ply_follow(context, context->session, "changed", G_CALLBACK(follow_game));
  follow_game(context);
}
