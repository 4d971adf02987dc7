#include "app/bot/bot-comparison.h"

#include "app/bot/bot-search.h"
#include "app/bot/bot-table.h"
#include "app/bot/bot-test.h"
#include "app/kit/context.h"
#include "app/players/bot-list.h"
#include "model/catalog.h"

struct _PlyBotComparison {
  PlyPanel parent;
  const PlyGame *game;  /* whose agents the menu lists */
  PlyPlayer *reference; /* may be NULL */
  PlyComparison *comparison;
  char *problem;                    /* why the reference gave no decision */
  GCancellable *asking, *searching; /* while a worker is out */
  gboolean is_sought;               /* the user has asked for the comparison that is to come */

  GtkMenuButton *choice;
  GtkLabel *choice_name, *verdict;
  GtkWidget *jumps, *progress, *save, *table;
  AdwBin *table_bin;
};

G_DEFINE_FINAL_TYPE(PlyBotComparison, ply_bot_comparison, PLY_TYPE_PANEL)

static gboolean watches_bot(PlySession *session) {
  return ply_player_is_bot(ply_session_get_match(session)->players[ply_session_get_seat(session)]);
}

/* The last one stays in the panel until the next comes, so that nothing jumps. */
static gboolean is_current(PlyBotComparison *self) {
  return self->comparison != NULL &&
         self->comparison->ours == ply_session_get_explanation(ply_panel_session(self));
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
} Question;

static void free_question(gpointer data) {
  Question *question = data;
  ply_explanation_unref(question->ours);
  ply_player_unref(question->reference);
  g_clear_pointer(&question->comparison, ply_comparison_free);
  g_clear_error(&question->error);
  g_free(question);
}

static void answer(gpointer data, GCancellable *job) {
  Question *question = data;
  g_autoptr(PlyExplanation) theirs = ply_explanation_new_as(
      question->ours->match, question->ours->seat, question->reference, job, &question->error);
  if (theirs != NULL)
    question->comparison = ply_comparison_new(question->ours, theirs);
}

static void on_answered(gpointer panel, gpointer data) {
  PlyBotComparison *self = panel;
  Question *question = data;
  forget(self);
  self->comparison = g_steal_pointer(&question->comparison);
  if (question->error != NULL)
    self->problem =
        g_strconcat(_("The reference could not decide."), " ", question->error->message, NULL);
  show(self);
  ply_session_emit(ply_panel_session(self), PLY_CHANGED_SCENE);
  if (self->is_sought)
    ply_widget_scroll_into_view(self);
  self->is_sought = FALSE;
}

static void ask(PlyBotComparison *self);

static void ask_again(gpointer self, gpointer question) {
  ask(self);
}

/* One at a time, so that a playing game does not pile them up. */
static void ask(PlyBotComparison *self) {
  PlySession *session = ply_panel_session(self);
  PlyExplanation *ours = ply_session_get_explanation(session);
  g_cancellable_cancel(self->asking);
  if (ours == NULL || self->reference == NULL || !watches_bot(session)) {
    forget(self);
  } else if (self->asking == NULL) {
    static const PlyJobKind kind = {answer, on_answered, free_question, ask_again};
    Question question = {ply_explanation_ref(ours), ply_player_ref(self->reference)};
    ply_context_start_job(self, &kind, g_memdup2(&question, sizeof question), &self->asking);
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
  ask(self);
}

/* It takes all that a scenario's `player` line does. */
static void choose_agent(GSimpleAction *action, GVariant *text, gpointer data) {
  PlyBotComparison *self = data;
  const char *agent = g_variant_get_string(text, NULL);
  set_reference(self, *agent != '\0' ? ply_player_parse(self->game, agent, NULL) : NULL);
  ply_session_emit(ply_panel_session(self), PLY_CHANGED_SCENE);
}

static void choose_bot(GSimpleAction *action, GVariant *name, gpointer data) {
  PlyBotComparison *self = data;
  set_reference(self, ply_bot_list_make(self->game, g_variant_get_string(name, NULL)));
}

static void list_references(PlyBotComparison *self) {
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) agents = g_menu_new();
  g_autoptr(GMenu) options = g_menu_new();
  g_autoptr(GMenuModel) bots = ply_bot_list_menu(self->game, "win.reference-bot");
  ply_menu_append_text(agents, _("Nobody"), "win.reference", g_variant_new_string(""));
  for (const PlyAgent *const *agent = ply_catalog_agents(self->game); *agent != NULL; agent++)
    if (!(*agent)->is_external && !(*agent)->is_human)
      ply_menu_append_text(agents, _((*agent)->label), "win.reference",
                           g_variant_new_string((*agent)->name));
  g_menu_append(options, _("Look Only for Different _Moves"), "win.only-moves");
  g_menu_append_section(menu, NULL, G_MENU_MODEL(agents));
  g_menu_append_section(menu, NULL, bots);
  g_menu_append_section(menu, NULL, G_MENU_MODEL(options));
  gtk_menu_button_set_menu_model(self->choice, G_MENU_MODEL(menu));
}

/* Finding and keeping a disagreement. */

static void on_searched(gpointer data) {
  PlyBotComparison *self = data;
  self->is_sought = TRUE;
  show(self);
}

static void search(GSimpleAction *action, GVariant *parameter, gpointer data) {
  PlyBotComparison *self = data;
  PlySession *session = ply_panel_session(self);
  PlyContext *context = ply_context_of(self);
  g_autoptr(GVariant) only_moves =
      g_action_group_get_action_state(G_ACTION_GROUP(context->window), "only-moves");
  if (self->reference == NULL)
    set_reference(self, ply_player_new_default(self->game, ply_session_get_seat(session)));
  ply_playback_pause(ply_playback_of(session));
  ply_bot_search(data, self->reference,
                 g_variant_get_boolean(only_moves) ? PLY_DIFFERS_MOVE : PLY_DISAGREES,
                 g_str_has_prefix(g_action_get_name(G_ACTION(action)), "first"), &self->searching,
                 on_searched);
  show(self);
}

static void save(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ply_bot_save_test(ply_context_of(self), PLY_BOT_COMPARISON(self)->comparison);
}

static void on_decorate(PlyBotComparison *self, PlyScene *scene) {
  if (ply_session_is_concealed(ply_panel_session(self)))
    return;
  if (is_current(self) && ply_session_get_step(ply_panel_session(self)) == PLY_STEP_END)
    ply_comparison_describe(self->comparison, scene);
  else if (self->reference != NULL && watches_bot(ply_panel_session(self)))
    ply_comparison_describe(NULL, scene);
}

/* A question keeps the window alive, so its disposal would come too late to stop it. */
static void on_window_closed(PlyBotComparison *self) {
  g_cancellable_cancel(self->asking);
  forget(self);
  g_clear_pointer(&self->reference, ply_player_unref);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"reference", choose_agent, "s", "''"}, {"reference-bot", choose_bot, "s", "''"},
      {"only-moves", NULL, NULL, "false"},    {"first-disagreement", search},
      {"next-disagreement", search},          {"save-disagreement", save},
  };
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
  g_signal_connect_swapped(session, "decorate", G_CALLBACK(on_decorate), panel);
  g_signal_connect_object(ply_context_of(panel)->window, "unrealize", G_CALLBACK(on_window_closed),
                          panel, G_CONNECT_SWAPPED);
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
  if (changes & PLY_CHANGED_PROGRAM)
    ply_bot_restart(self->reference);
  if (self->game != ply_session_get_game(session)) {
    self->game = ply_session_get_game(session);
    list_references(self);
    set_reference(self, NULL);
  } else if (changes & (PLY_CHANGED_DECISION | PLY_CHANGED_PLAYERS)) {
    ask(self);
  }
}

static void ply_bot_comparison_class_init(PlyBotComparisonClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  gtk_widget_class_set_template_from_resource(widget_class, PLY_RESOURCE("bot-comparison.ui"));
  gtk_widget_class_bind_template_child(widget_class, PlyBotComparison, choice);
  gtk_widget_class_bind_template_child(widget_class, PlyBotComparison, choice_name);
  gtk_widget_class_bind_template_child(widget_class, PlyBotComparison, jumps);
  gtk_widget_class_bind_template_child(widget_class, PlyBotComparison, progress);
  gtk_widget_class_bind_template_child(widget_class, PlyBotComparison, verdict);
  gtk_widget_class_bind_template_child(widget_class, PlyBotComparison, table_bin);
  gtk_widget_class_bind_template_child(widget_class, PlyBotComparison, save);
  gtk_widget_class_bind_template_callback(widget_class, stop_searching);
}

static void ply_bot_comparison_init(PlyBotComparison *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->table = ply_bot_table_new();
  adw_bin_set_child(self->table_bin, self->table);
}
