/* Sets a reference's decision beside the watched bot's, and finds where they disagree. */
#include "app/bot/table.h"
#include "app/kit/panel.h"
#include "app/kit/params-form.h"
#include "app/players/bot-list.h"
#include "app/suite/suites.h"
#include "model/catalog.h"
#include "session/bot/disagreement.h"
#include "session/suite/new-test.h"
#include "session/suite/suite.h"

G_DECLARE_FINAL_TYPE(PlyBotComparison, ply_bot_comparison, PLY, BOT_COMPARISON, PlyPanel)

struct _PlyBotComparison {
  PlyPanel parent;
  const PlyGame *game;  /* whose agents the menu lists */
  PlyPlayer *reference; /* may be NULL */
  PlyComparison *comparison;
  char *problem;                    /* why the reference gave no decision */
  GCancellable *asking, *searching; /* while a worker is out */
  gboolean is_sought;               /* the user has asked for the comparison that is to come */
  PlyScope scope;
  GQuark scoped; /* the name of the bot that the scope is about */

  GtkMenuButton *choice;
  GtkLabel *choice_name, *verdict, *left_out;
  PlyParamsForm *form;
  GtkWidget *tune, *settings, *jumps, *progress, *save, *table;
  AdwBin *table_bin;
};

G_DEFINE_FINAL_TYPE(PlyBotComparison, ply_bot_comparison, PLY_TYPE_PANEL)

static const struct {
  const char *action;
  PlyDifferences kind;
} aspects[] = {{"compare-moves", PLY_DIFFERS_MOVE},
               {"compare-scores", PLY_DIFFERS_SCORES},
               {"compare-cells", PLY_DIFFERS_CELLS}};

static gboolean watches_bot(PlySession *session) {
  return ply_player_is_bot(ply_session_get_watched_player(session));
}

/* The last one stays in the panel until the next comes, so that nothing jumps. */
static gboolean is_current(PlyBotComparison *self) {
  return self->comparison != NULL &&
         self->comparison->ours == ply_session_get_explanation(ply_panel_session(self));
}

static const char *describe_unlike(PlyDifferences unlike) {
  if (unlike == PLY_DIFFERS_SCORES)
    return _("They seem to score on different scales.");
  if (unlike == PLY_DIFFERS_CELLS)
    return _("They seem to draw different things.");
  return unlike != 0 ? _("They seem to score on different scales, and to draw different things.")
                     : NULL;
}

/* A bot declares its parameters with its first answer. */
static void show_settings(PlyBotComparison *self) {
  PlyParams params =
      self->reference != NULL ? ply_player_params(self->reference) : ply_params_defaults(NULL);
  gtk_widget_set_visible(self->tune, ply_params_count(&params) > 0);
  if (!ply_params_equal(&params, ply_params_form_get(self->form)))
    ply_params_form_set(self->form, &params);
  gtk_widget_set_visible(self->settings, self->reference != NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(aspects); i++)
    ply_action_set_state(self, aspects[i].action,
                         g_variant_new_boolean((self->scope.wanted & aspects[i].kind) != 0));
  ply_action_enable(self, "compare-cells", self->game->is_grid);
  ply_label_show(self->left_out, describe_unlike(self->scope.unlike));
}

static void show(PlyBotComparison *self) {
  const PlyComparison *comparison = self->comparison;
  PlyDifferences differences = comparison != NULL ? comparison->differences : 0;
  gboolean is_bot = watches_bot(ply_panel_session(self));
  gboolean can_fail = (differences & (PLY_DIFFERS_MOVE | PLY_DIFFERS_SCORES)) != 0;
  g_autofree char *told = comparison != NULL ? ply_comparison_tell(comparison, FALSE) : NULL;
  gtk_widget_set_visible(GTK_WIDGET(self), is_bot);
  gtk_label_set_label(self->choice_name,
                      self->reference != NULL ? ply_player_label(self->reference) : _("Nobody"));
  ply_label_show(self->verdict, told != NULL ? told : self->problem);
  ply_widget_set_style(self->verdict, "error", (differences & PLY_DISAGREES) != 0);
  show_settings(self);
  gtk_widget_set_visible(self->jumps, self->reference != NULL && self->searching == NULL);
  gtk_widget_set_visible(self->progress, self->searching != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->table_bin), differences != 0);
  gtk_widget_set_visible(self->save, can_fail);
  if (differences != 0)
    ply_bot_table_show(self->table,
                       ply_player_label(comparison->ours->match->players[comparison->ours->seat]),
                       &comparison->ours->decision, ply_player_label(self->reference),
                       &comparison->theirs->decision);
  ply_action_enable(self, "first-disagreement", is_bot && self->searching == NULL);
  ply_action_enable(self, "next-disagreement", is_bot && self->searching == NULL);
  ply_action_enable(self, "save-disagreement", can_fail);
}

static void forget(PlyBotComparison *self) {
  g_clear_pointer(&self->comparison, ply_comparison_free);
  g_clear_pointer(&self->problem, g_free);
}

/* Asking the reference. */

typedef struct {
  PlyExplanation *ours;
  PlyPlayer *reference;
  PlyComparison *comparison;
  GError *error;
} Job;

static void free_job(gpointer data) {
  Job *job = data;
  ply_explanation_unref(job->ours);
  ply_player_unref(job->reference);
  g_clear_pointer(&job->comparison, ply_comparison_free);
  g_clear_error(&job->error);
  g_free(job);
}

static void answer(gpointer data, GCancellable *cancellable) {
  Job *job = data;
  job->comparison = ply_compare_with(job->ours, job->reference, cancellable, &job->error);
}

static void on_answered(gpointer panel, gpointer data) {
  PlyBotComparison *self = panel;
  Job *job = data;
  forget(self);
  self->comparison = g_steal_pointer(&job->comparison);
  if (self->comparison != NULL)
    ply_comparison_narrow(self->comparison, &self->scope);
  self->problem = job->error != NULL ? g_strdup(job->error->message) : NULL;
  show(self);
  ply_session_emit(ply_panel_session(self), PLY_CHANGED_SCENE);
  if (self->is_sought)
    ply_bring_forward(self);
  self->is_sought = FALSE;
}

static void ask(PlyBotComparison *self);

static void ask_again(gpointer self, gpointer job) {
  ask(self);
}

/* One at a time, so that a playing game does not pile them up. */
static void ask(PlyBotComparison *self) {
  PlySession *session = ply_panel_session(self);
  PlyExplanation *ours = ply_session_get_explanation(session);
  g_cancellable_cancel(self->asking);
  /* The former player's decision stays on screen until the bot has answered. */
  if (ours == NULL || self->reference == NULL || !watches_bot(session) ||
      !ply_player_is_bot(ours->match->players[ours->seat])) {
    forget(self);
  } else if (self->asking == NULL) {
    static const PlyJobKind kind = {answer, on_answered, free_job, ask_again};
    Job job = {ply_explanation_ref(ours), ply_player_ref(self->reference)};
    ply_context_start_job(self, &kind, g_memdup2(&job, sizeof job), &self->asking);
  }
  show(self);
}

static void stop_searching(PlyBotComparison *self) {
  if (self->searching == NULL)
    return;
  ply_job_cancel(&self->searching);
  self->is_sought = FALSE;
  show(self);
}

/* Takes `reference`, which may be NULL. */
static void set_reference(PlyBotComparison *self, PlyPlayer *reference) {
  const PlyBotSpec *spec = ply_bot_get_spec(reference);
  const char *agent = reference != NULL ? reference->agent->name : "";
  ply_action_set_state(self, "reference", g_variant_new_string(agent));
  ply_action_set_state(self, "reference-bot", g_variant_new_string(spec != NULL ? spec->name : ""));
  stop_searching(self);
  forget(self);
  g_clear_pointer(&self->reference, ply_player_unref);
  self->reference = reference;
  self->is_sought = reference != NULL;
  self->scope = PLY_SCOPE_IN_COMMON;
  ask(self);
}

/* After a change to either player, the two may have more in common than they had. */
static void unsettle(PlyBotComparison *self) {
  self->scope.unsettled |= self->scope.unlike;
  self->scope.unlike = 0;
}

static void on_params_edited(PlyBotComparison *self) {
  PlyParams params = *ply_params_form_get(self->form);
  g_autoptr(GError) error = NULL;
  if (!ply_params_suit(&params, self->game, &error)) {
    show_settings(self);
    ply_params_form_show_error(self->form, error->message);
    return;
  }
  g_autoptr(PlyPlayer) former = self->reference;
  self->reference = ply_player_with_params(former, &params);
  stop_searching(self);
  unsettle(self);
  ask(self);
}

/* The user's choice settles the matter. One thing at least is always compared. */
static void set_aspect(GSimpleAction *action, GVariant *state, gpointer data) {
  PlyBotComparison *self = data;
  gsize i = 0;
  while (!g_str_equal(aspects[i].action, g_action_get_name(G_ACTION(action))))
    i++;
  PlyDifferences kind = aspects[i].kind;
  PlyDifferences wanted = (self->scope.wanted & ~kind) | (g_variant_get_boolean(state) ? kind : 0);
  if (wanted == 0)
    return;
  stop_searching(self);
  self->scope = (PlyScope){wanted, self->scope.unsettled & ~kind, self->scope.unlike & ~kind};
  if (self->comparison != NULL) {
    g_autoptr(PlyComparison) former = self->comparison;
    self->comparison = ply_comparison_new(former->ours, former->theirs);
    ply_comparison_narrow(self->comparison, &self->scope);
  }
  show(self);
  ply_session_emit(ply_panel_session(self), PLY_CHANGED_SCENE);
}

/* It takes all that a scenario's `player` line does. */
/* An agent that is only named starts with the bot's values, such as its depth. */
static PlyPlayer *parse_reference(PlyBotComparison *self, const char *text) {
  g_autoptr(PlyPlayer) agent = ply_player_parse(self->game, text, NULL);
  if (agent == NULL || strchr(text, '=') != NULL)
    return g_steal_pointer(&agent);
  PlyParams own = ply_player_params(ply_session_get_watched_player(ply_panel_session(self)));
  PlyParams params = agent->params;
  ply_params_adopt(&params, &own);
  return ply_player_new(agent->agent, &params);
}

static void choose_agent(GSimpleAction *action, GVariant *text, gpointer data) {
  PlyBotComparison *self = data;
  const char *agent = g_variant_get_string(text, NULL);
  set_reference(self, *agent != '\0' ? parse_reference(self, agent) : NULL);
  ply_session_emit(ply_panel_session(self), PLY_CHANGED_SCENE);
}

static void choose_bot(GSimpleAction *action, GVariant *name, gpointer data) {
  PlyBotComparison *self = data;
  set_reference(self, ply_bot_list_make(self->game, g_variant_get_string(name, NULL)));
}

static void list_references(GtkMenuButton *button, gpointer data) {
  const PlyBotComparison *self = data;
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) agents = g_menu_new();
  ply_menu_append_text(agents, _("Nobody"), "win.reference", g_variant_new_string(""));
  for (const PlyAgent *const *agent = ply_catalog_agents(self->game); *agent != NULL; agent++)
    if (!(*agent)->is_external && !(*agent)->is_human)
      ply_menu_append_text(agents, _((*agent)->label), "win.reference",
                           g_variant_new_string((*agent)->name));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(agents));
  ply_bot_list_append_to(menu, self->game, "win.reference-bot");
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

/* Finding and keeping a disagreement. */

static void on_searched(gpointer data) {
  PlyBotComparison *self = data;
  self->is_sought = TRUE;
  show(self);
}

static void search(PlyBotComparison *self, gboolean from_start) {
  PlySession *session = ply_panel_session(self);
  if (self->reference == NULL)
    set_reference(self, ply_player_new_default(self->game, ply_session_get_seat(session)));
  ply_playback_pause(ply_playback_of(session));
  ply_session_find_disagreement(session, self->reference, &self->scope, from_start, self,
                                &self->searching, on_searched);
  show(self);
}

static void find_first(GSimpleAction *action, GVariant *parameter, gpointer self) {
  search(self, TRUE);
}

static void find_next(GSimpleAction *action, GVariant *parameter, gpointer self) {
  search(self, FALSE);
}

static void on_saved(gpointer context) {
  ply_suite_test_seated(ply_suite_of(PLY_CONTEXT(context)->session), TRUE);
  ply_show_sidebar(context, "tests");
}

static void save(GSimpleAction *action, GVariant *parameter, gpointer self) {
  const PlyComparison *comparison = PLY_BOT_COMPARISON(self)->comparison;
  const PlyExplanation *ours = comparison->ours;
  g_autoptr(GFile) folder = ply_bot_find_tests_folder(ours->match->players[ours->seat]);
  PlyScenario *test = ply_new_test_of_disagreement(comparison);
  ply_playback_pause(ply_playback_of(ply_panel_session(self)));
  ply_suites_save_test(ply_context_of(self), test, folder, on_saved);
}

static void on_decorate(PlyBotComparison *self, PlyScene *scene) {
  if (ply_session_is_concealed(ply_panel_session(self)))
    return;
  if (is_current(self) && ply_session_get_step(ply_panel_session(self)) == PLY_STEP_END)
    ply_comparison_describe(self->comparison, scene);
  else if (self->reference != NULL && watches_bot(ply_panel_session(self)))
    ply_comparison_describe(NULL, scene);
}

/* The reference may be a bot, whose process ends with it. */
static void on_closed(PlyBotComparison *self) {
  forget(self);
  g_clear_pointer(&self->reference, ply_player_unref);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"reference", choose_agent, "s", "''"},
      {"reference-bot", choose_bot, "s", "''"},
      {"compare-moves", NULL, NULL, "true", set_aspect},
      {"compare-scores", NULL, NULL, "false", set_aspect},
      {"compare-cells", NULL, NULL, "false", set_aspect},
      {"first-disagreement", find_first},
      {"next-disagreement", find_next},
      {"save-disagreement", save},
  };
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
  g_signal_connect_swapped(session, "decorate", G_CALLBACK(on_decorate), panel);
  g_signal_connect_swapped(session, "closed", G_CALLBACK(on_closed), panel);
}

static void follow_bot(PlyBotComparison *self, const PlyBotSpec *spec) {
  GQuark name = spec != NULL ? g_quark_from_string(spec->name) : self->scoped;
  if (name != self->scoped)
    self->scope = PLY_SCOPE_IN_COMMON;
  self->scoped = name;
  unsettle(self);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyBotComparison *self = PLY_BOT_COMPARISON(panel);
  if (changes & (PLY_CHANGED_BRANCHES | PLY_CHANGED_RECORDING | PLY_CHANGED_POSITION |
                 PLY_CHANGED_PLAYERS | PLY_CHANGED_PROGRAM))
    stop_searching(self);
  if (changes & PLY_CHANGED_OPENED) {
    self->is_sought = FALSE;
    forget(self);
  }
  if (changes & PLY_CHANGED_PROGRAM) {
    ply_bot_restart(self->reference);
    unsettle(self);
  }
  if (changes & PLY_CHANGED_PLAYERS)
    follow_bot(self, ply_bot_get_spec(ply_session_get_watched_player(session)));
  if (self->game != ply_session_get_game(session)) {
    self->game = ply_session_get_game(session);
    set_reference(self, NULL);
  } else if (changes & (PLY_CHANGED_DECISION | PLY_CHANGED_PLAYERS)) {
    ask(self);
  }
}

static void ply_bot_comparison_class_init(PlyBotComparisonClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_SET_TEMPLATE(class, "bot-comparison.ui", PlyBotComparison, choice, choice_name, tune,
                   settings, form, left_out, jumps, progress, verdict, table_bin, save);
  PLY_BIND_CALLBACKS(class, stop_searching, on_params_edited);
}

static void ply_bot_comparison_init(PlyBotComparison *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_menu_button_set_create_popup_func(self->choice, list_references, self, NULL);
  self->table = ply_bot_table_new();
  adw_bin_set_child(self->table_bin, self->table);
}
