/* Asks what the watched bot is meant to be, and names its bug. */
#include "app/bot/table.h"
#include "app/files/files.h"
#include "app/kit/panel.h"
#include "app/kit/params-form.h"
#include "app/suite/suites.h"
#include "bots/bot.h"
#include "lab/diagnose/diagnose.h"
#include "model/catalog.h"
#include "session/suite/new-test.h"
#include "session/suite/suite.h"
#include "session/tree/explorer.h"

G_DECLARE_FINAL_TYPE(PlyBotDiagnosis, ply_bot_diagnosis, PLY, BOT_DIAGNOSIS, PlyPanel)

struct _PlyBotDiagnosis {
  PlyPanel parent;
  const PlyGame *game;
  PlyPlayer *reference; /* NULL in a game that lists no bugs */
  PlyPlayer *bot;       /* the watched player, if it is a bot with a program */
  PlyBugReport *report;
  char *problem;        /* why there is none */
  gboolean is_outdated; /* the bot has been restarted since */
  gboolean is_chosen;   /* by the user or from the bot's tree, so it is guessed no more */
  gboolean is_tuned;    /* by the user, so its parameters do not follow the bot's */
  GCancellable *running;

  GtkMenuButton *choice;
  PlyParamsForm *form;
  GtkLabel *choice_name, *verdict, *evidence;
  GtkProgressBar *bar;
  GtkWidget *start, *progress, *result, *actions, *reveal, *save, *table;
  AdwBin *table_bin;
};

G_DEFINE_FINAL_TYPE(PlyBotDiagnosis, ply_bot_diagnosis, PLY_TYPE_PANEL)

/* Showing. */

static gboolean is_on_smallest_board(PlyBotDiagnosis *self) {
  if (self->report == NULL || self->report->test == NULL)
    return FALSE;
  const PlyState *shown = ply_session_get_match(ply_panel_session(self))->state;
  const PlyState *smallest = ply_scenario_end(self->report->test)->state;
  return shown->size == smallest->size && memcmp(shown, smallest, shown->size) == 0;
}

static void show_verdict(PlyBotDiagnosis *self, gboolean has_answers) {
  const PlyBugReport *report = self->report;
  gboolean is_current = report != NULL && !self->is_outdated;
  g_autofree char *difference = has_answers ? ply_abridge(report->difference) : NULL;
  ply_label_show(self->verdict, report != NULL ? report->reason : self->problem);
  ply_widget_set_style(self->verdict, "success", is_current && report->agrees);
  ply_widget_set_style(self->verdict, "error", is_current && !report->agrees);
  ply_widget_set_style(self->verdict, "dim-label", self->is_outdated);
  ply_label_show(self->evidence, has_answers         ? difference
                                 : is_current        ? report->evidence
                                 : self->is_outdated ? _("The bot has changed since then.")
                                                     : NULL);
}

static void show(PlyBotDiagnosis *self) {
  const PlyBugReport *report = self->report;
  gboolean is_offered = self->bot != NULL && self->reference != NULL;
  gboolean has_board = report != NULL && report->test != NULL;
  gboolean is_there = is_on_smallest_board(self);
  gboolean has_answers = is_there && !self->is_outdated;
  gtk_widget_set_visible(GTK_WIDGET(self), is_offered);
  gtk_button_set_label(GTK_BUTTON(self->start),
                       report != NULL ? _("Diagnose Again") : _("Diagnose"));
  gtk_widget_set_visible(self->start, self->running == NULL);
  gtk_widget_set_visible(self->progress, self->running != NULL);
  show_verdict(self, has_answers);
  gtk_widget_set_visible(GTK_WIDGET(self->table_bin), has_answers);
  if (has_answers)
    ply_bot_table_show(self->table, ply_player_label(self->bot), &report->ours,
                       ply_player_label(self->reference), &report->theirs);
  gtk_widget_set_visible(self->result, report != NULL || self->problem != NULL);
  gtk_widget_set_visible(self->actions, has_board);
  gtk_widget_set_visible(self->reveal, has_board && !is_there);
  gtk_widget_set_visible(self->save, has_board && report->is_caught);
  ply_action_enable(self, "diagnose", is_offered && self->running == NULL);
  ply_action_enable(self, "show-diagnosis", has_board);
  ply_action_enable(self, "save-diagnosis", has_board && report->is_caught);
}

static void stop(PlyBotDiagnosis *self) {
  ply_job_cancel(&self->running);
  show(self);
}

static void forget(PlyBotDiagnosis *self) {
  ply_job_cancel(&self->running);
  g_clear_pointer(&self->report, ply_bug_report_free);
  g_clear_pointer(&self->problem, g_free);
  self->is_outdated = FALSE;
}

/* What it is meant to be. */

/* Takes `reference`, which may be NULL. */
static void set_reference(PlyBotDiagnosis *self, PlyPlayer *reference) {
  forget(self);
  g_clear_pointer(&self->reference, ply_player_unref);
  self->reference = reference;
  if (reference != NULL) {
    ply_action_set_state(self, "meant-to-be", g_variant_new_string(reference->agent->name));
    gtk_label_set_label(self->choice_name, ply_player_label(reference));
    ply_params_form_set(self->form, &reference->params);
    gtk_widget_set_visible(GTK_WIDGET(self->form), ply_params_count(&reference->params) > 0);
  }
  show(self);
}

/* A bot whose own depth is 3 is meant to be the search at depth 3. */
static void follow_params(PlyBotDiagnosis *self) {
  if (self->is_tuned || self->bot == NULL || self->reference == NULL)
    return;
  PlyParams own = ply_player_params(self->bot);
  PlyParams params = self->reference->params;
  ply_params_adopt(&params, &own);
  if (!ply_params_equal(&params, &self->reference->params))
    set_reference(self, ply_player_new(self->reference->agent, &params));
}

/* It takes all that --as does. */
static void choose_text(PlyBotDiagnosis *self, const char *text) {
  PlyPlayer *reference = ply_diagnosis_parse_reference(self->game, text, NULL);
  if (reference == NULL)
    return;
  self->is_chosen = TRUE;
  self->is_tuned = strchr(text, '=') != NULL;
  set_reference(self, reference);
  follow_params(self);
}

static void choose(GSimpleAction *action, GVariant *text, gpointer self) {
  choose_text(self, g_variant_get_string(text, NULL));
}

static gboolean has_cut(const PlyTree *tree) {
  for (guint32 node = 0; node < ply_tree_size(tree); node++)
    if (ply_tree_node(tree, node)->flags & PLY_NODE_PRUNED)
      return TRUE;
  return FALSE;
}

/* A minimax tree suggests a search with bounds. Of those, a game lists the plainest first. */
static void guess_from_tree(PlyBotDiagnosis *self, const PlyTree *tree) {
  if (self->is_chosen || self->bot == NULL || self->reference == NULL || tree == NULL ||
      !tree->is_backup_known || tree->backup != PLY_BACKUP_BEST)
    return;
  const PlyBugList *guess = NULL;
  for (const PlyBugList *const *list = self->game->bug_lists; *list != NULL; list++)
    if ((*list)->has_bounds && (guess == NULL || has_cut(tree)))
      guess = *list;
  if (guess != NULL)
    choose_text(self, guess->agent);
}

static void on_edited(PlyBotDiagnosis *self) {
  self->is_chosen = self->is_tuned = TRUE;
  set_reference(self, ply_player_new(self->reference->agent, ply_params_form_get(self->form)));
}

static void set_game(PlyBotDiagnosis *self, const PlyGame *game) {
  g_autoptr(GMenu) menu = g_menu_new();
  const PlyBugList *const *lists = game->bug_lists;
  for (const PlyBugList *const *list = lists; list != NULL && *list != NULL; list++)
    ply_menu_append_text(menu, _(ply_catalog_find_agent(game, (*list)->agent, NULL)->label),
                         "win.meant-to-be", g_variant_new_string((*list)->agent));
  gtk_menu_button_set_menu_model(self->choice, G_MENU_MODEL(menu));
  self->game = game;
  self->is_chosen = self->is_tuned = FALSE;
  set_reference(self,
                lists != NULL ? ply_diagnosis_parse_reference(game, lists[0]->agent, NULL) : NULL);
}

/* Diagnosing. */

typedef struct {
  PlyDiagnosisPlan plan; /* whose parts it owns */
  PlyBugReport *report;
  GError *error;
} Job;

static void free_job(gpointer data) {
  Job *job = data;
  ply_player_unref(job->plan.bot);
  ply_player_unref(job->plan.reference);
  g_ptr_array_unref(job->plan.matches);
  g_clear_pointer(&job->report, ply_bug_report_free);
  g_clear_error(&job->error);
  g_free(job);
}

static void work(gpointer data, GCancellable *cancellable) {
  Job *job = data;
  job->plan.progress = ply_job_progress(cancellable);
  job->report = ply_diagnose(&job->plan, cancellable, &job->error);
}

static void on_done(gpointer panel, gpointer data) {
  PlyBotDiagnosis *self = panel;
  Job *job = data;
  self->report = g_steal_pointer(&job->report);
  self->problem = job->error != NULL ? g_strdup(job->error->message) : NULL;
  show(self);
  ply_bring_forward(self->result);
}

static void on_progress(gpointer self, gpointer job, double fraction) {
  gtk_progress_bar_set_fraction(PLY_BOT_DIAGNOSIS(self)->bar, fraction);
}

static void diagnose(GSimpleAction *action, GVariant *parameter, gpointer data) {
  static const PlyJobKind kind = {work, on_done, free_job, .progress = on_progress};
  PlyBotDiagnosis *self = data;
  PlySession *session = ply_panel_session(self);
  ply_bring_forward(self);
  if (!ply_params_form_commit(self->form))
    return;
  /* A process of its own leaves the seated one as it is, whatever the questions do to it. */
  Job job = {{self->game, ply_bot_spawn(self->bot, FALSE, NULL), ply_player_ref(self->reference),
              g_ptr_array_new_with_free_func((GDestroyNotify)ply_match_free),
              ply_session_get_seat(session), .seed = 1}};
  g_ptr_array_add(job.plan.matches, ply_match_copy(ply_session_get_match(session)));
  forget(self);
  self->is_chosen = TRUE;
  ply_playback_pause(ply_playback_of(session));
  gtk_progress_bar_set_fraction(self->bar, 0);
  ply_context_start_job(self, &kind, g_memdup2(&job, sizeof job), &self->running);
  show(self);
}

/* The smallest board. */

static void reveal(GSimpleAction *action, GVariant *parameter, gpointer data) {
  PlyBotDiagnosis *self = data;
  PlyScenario *test = ply_scenario_copy(self->report->test);
  ply_timeline_set_player(ply_scenario_main_line(test), self->report->seat, self->bot);
  ply_files_show(ply_context_of(self), test, PLY_OPEN_EXAMPLE);
}

/* After the inspector, which opens any test on its expectations. */
static void on_changed_last(PlyBotDiagnosis *self, PlyChanges changes) {
  if (changes & PLY_CHANGED_OPENED && is_on_smallest_board(self))
    ply_bring_forward(self->result);
}

static void on_saved(gpointer context) {
  ply_suite_test_seated(ply_suite_of(PLY_CONTEXT(context)->session), TRUE);
  ply_show_sidebar(context, "tests");
}

static void save(GSimpleAction *action, GVariant *parameter, gpointer data) {
  PlyBotDiagnosis *self = data;
  g_autoptr(GFile) folder = ply_bot_find_tests_folder(self->bot);
  ply_suites_save_test(ply_context_of(self), ply_scenario_copy(self->report->test), folder,
                       on_saved);
}

/* The bot's process ends with its last reference. */
static void on_closed(PlyBotDiagnosis *self) {
  forget(self);
  g_clear_pointer(&self->bot, ply_player_unref);
  g_clear_pointer(&self->reference, ply_player_unref);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"meant-to-be", choose, "s", "''"},
      {"diagnose", diagnose},
      {"show-diagnosis", reveal},
      {"save-diagnosis", save},
  };
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
  g_signal_connect_object(session, "changed", G_CALLBACK(on_changed_last), panel,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped(session, "closed", G_CALLBACK(on_closed), panel);
}

/* A verdict lasts from board to board, for as long as the same bot is watched. */
static void follow_bot(PlyBotDiagnosis *self, PlyPlayer *watched) {
  PlyPlayer *bot = ply_bot_get_spec(watched) != NULL ? watched : NULL;
  if (bot != NULL && self->bot != NULL && ply_player_equal(bot, self->bot))
    return;
  forget(self);
  g_clear_pointer(&self->bot, ply_player_unref);
  self->bot = bot != NULL ? ply_player_ref(bot) : NULL;
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyBotDiagnosis *self = PLY_BOT_DIAGNOSIS(panel);
  if (!(changes &
        (PLY_CHANGED_PLAYERS | PLY_CHANGED_POSITION | PLY_CHANGED_PROGRAM | PLY_CHANGED_DECISION)))
    return;
  follow_bot(self, ply_session_get_watched_player(session));
  if (changes & PLY_CHANGED_PROGRAM && !(changes & PLY_CHANGED_DOCUMENT)) {
    ply_job_cancel(&self->running);
    self->is_outdated = self->report != NULL;
    if (self->is_outdated && gtk_widget_get_mapped(self->start))
      ply_widget_scroll_into_view(self->start);
  }
  if (self->game != ply_session_get_game(session))
    set_game(self, ply_session_get_game(session));
  follow_params(self);
  if (changes & PLY_CHANGED_DECISION)
    guess_from_tree(self, ply_session_tree(session));
  show(self);
}

static void ply_bot_diagnosis_class_init(PlyBotDiagnosisClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_SET_TEMPLATE(class, "bot-diagnosis.ui", PlyBotDiagnosis, choice, choice_name, form, start,
                   progress, bar, result, actions, verdict, evidence, table_bin, reveal, save);
  PLY_BIND_CALLBACKS(class, on_edited, stop);
}

static void ply_bot_diagnosis_init(PlyBotDiagnosis *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  ply_params_form_set_limit(self->form, 1);
  self->table = ply_bot_table_new();
  adw_bin_set_child(self->table_bin, self->table);
}
