/* The watched bot's log, time and process, and its answer before a restart. It also owns the
 * actions that seat, add, edit and restart bots. */
#include "app/kit/panel.h"
#include "app/bot/dialog.h"
#include "app/bot/table.h"
#include "app/players/bot-list.h"
#include "session/bot/reloader.h"
#include "session/suite/suite.h"

/* While the bot thinks, as under a debugger, nothing else would bring its process id. */
#define POLL_MS 200

G_DECLARE_FINAL_TYPE(PlyBotPanel, ply_bot_panel, PLY, BOT_PANEL, PlyPanel)

struct _PlyBotPanel {
  PlyPanel parent;
  gboolean had_failure;
  PlyBotReloader *reloader;
  guint poll;

  GtkLabel *title, *figures, *log, *remark, *failure, *warnings, *former_reason;
  GtkWidget *buttons, *log_frame, *change, *branch, *table;
  AdwBin *table_bin;
};

G_DEFINE_FINAL_TYPE(PlyBotPanel, ply_bot_panel, PLY_TYPE_PANEL)

/* Showing. */

static void show_figures(PlyBotPanel *self, const PlyPlayer *bot, double ms) {
  g_autoptr(GString) text = g_string_new(NULL);
  int pid = ply_bot_get_pid(bot);
  if (ms >= 0)
    g_string_printf(text, ms < 10 ? _("This move took %.2f ms") : _("This move took %.0f ms"), ms);
  if (ms >= 0 && pid > 0)
    g_string_append(text, " · ");
  if (pid > 0)
    g_string_append_printf(text, _("Process %d"), pid);
  /* Left alone if it is the same, so that a process id can be selected and copied. */
  if (!g_str_equal(gtk_label_get_label(self->figures), text->str) || text->len == 0)
    ply_label_show(self->figures, text->str);
}

/* Without the bot's own folder in each path, a traceback's line numbers fit the panel. */
static void show_log(PlyBotPanel *self, const PlyPlayer *bot, const char *remark, const char *log) {
  const PlyBotSpec *spec = ply_bot_get_spec(bot);
  g_autoptr(GString) text = g_string_new(log);
  if (spec != NULL && spec->folder != NULL) {
    g_autofree char *prefix = g_strconcat(spec->folder, "/", NULL);
    g_string_replace(text, prefix, "", 0);
  }
  ply_label_show(self->remark, remark);
  gtk_widget_set_visible(self->log_frame, text->len > 0);
  if (g_str_equal(gtk_label_get_label(self->log), text->str))
    return;
  gtk_label_set_label(self->log, text->str);
  /* The inspector scrolls, so it gives each panel only the least that it asks for. */
  GtkScrolledWindow *frame = GTK_SCROLLED_WINDOW(self->log_frame);
  int height = 0;
  gtk_widget_measure(GTK_WIDGET(self->log), GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL,
                     NULL);
  gtk_scrolled_window_set_min_content_height(
      frame, MIN(height, gtk_scrolled_window_get_max_content_height(frame)));
}

static gboolean scroll_now(gpointer adjustment) {
  gtk_adjustment_set_value(adjustment, gtk_adjustment_get_upper(adjustment));
  return G_SOURCE_REMOVE;
}

/* A traceback ends with its cause. The range changes during layout, too late to scroll in it. */
static void scroll_to_end(GtkAdjustment *adjustment) {
  g_idle_add_full(G_PRIORITY_HIGH_IDLE, scroll_now, g_object_ref(adjustment), g_object_unref);
}

/* A failure's message is a sentence, then a line that leads in, then what the bot printed. */
static const char *find_printed(const char *message) {
  const char *lead = strchr(message, '\n');
  const char *printed = lead != NULL ? strchr(lead + 1, '\n') : NULL;
  return printed != NULL ? printed + 1 : lead != NULL ? lead + 1 : NULL;
}

static void show_change(PlyBotPanel *self, PlySession *session) {
  const PlyExplanation *before = ply_bot_reloader_get_before(self->reloader);
  const PlyExplanation *now = ply_session_get_explanation(session);
  gboolean has_both = before != NULL && now != NULL && now != before;
  gtk_widget_set_visible(self->change, has_both);
  if (!has_both)
    return;
  g_autofree char *reason = g_strdup_printf(_("Before: %s"), ply_explanation_reason(before));
  gboolean is_same = g_str_equal(ply_explanation_reason(before), ply_explanation_reason(now));
  ply_label_show(self->former_reason, is_same ? NULL : reason);
  ply_bot_table_show(self->table, _("Before"), &before->decision, _("Now"), &now->decision);
  gtk_widget_set_visible(self->branch, !ply_session_is_at_end(session));
}

/* The failure's sentence. The decision card has that of the watched bot while it stands. */
static void show_failure(PlyBotPanel *self, const PlyFailure *failure) {
  g_autofree char *sentence =
      failure != NULL ? g_strndup(failure->message, strcspn(failure->message, "\n")) : NULL;
  g_autofree char *past = failure != NULL && !failure->stands
                              ? g_strdup_printf(_("An earlier try failed here. %s"), sentence)
                              : NULL;
  ply_label_show(self->failure, past != NULL ? past : sentence);
}

static void show_warnings(PlyBotPanel *self, const PlyExplanation *explanation) {
  const GPtrArray *warnings = explanation ? ply_trace_get_warnings(explanation->trace) : NULL;
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; warnings != NULL && i < warnings->len; i++)
    g_string_append_printf(text, "%s⚠\u00A0%s", i > 0 ? "\n" : "",
                           (const char *)warnings->pdata[i]);
  ply_label_show(self->warnings, text->str);
}

/* What a failed try printed comes before what the next one did. */
static char *join_logs(const PlyFailure *failure, const char *log) {
  const char *printed = failure != NULL ? find_printed(failure->message) : NULL;
  if (printed == NULL || *log == '\0')
    return g_strdup(printed != NULL ? printed : log);
  return g_strjoin("\n", printed, "", _("After its restart, it printed:"), log, NULL);
}

static void show_watched(PlyBotPanel *self, PlySession *session, const PlyFailure *failure) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  const GError *error = ply_session_get_error(session);
  const PlyPlayer *bot = ply_session_get_watched_player(session);
  g_auto(PlyBotOutput) output =
      ply_bot_output_read(explanation != NULL ? explanation->decision.turn.output : NULL);
  g_autofree char *log =
      error != NULL ? g_strdup(find_printed(error->message)) : join_logs(failure, output.log);
  gboolean is_silent = error == NULL && failure == NULL && output.ms >= 0 && *log == '\0';
  const PlyBotSpec *spec = ply_bot_get_spec(bot);
  const char *silence = spec != NULL && ply_is_address(spec->command)
                            ? _("What it prints stays where it runs.")
                            : _("It printed nothing.");
  gtk_label_set_label(self->title, _("Bot Output"));
  show_figures(self, bot, output.ms);
  show_failure(self, error == NULL ? failure : NULL);
  show_warnings(self, explanation);
  show_log(self, bot, is_silent ? silence : NULL, log);
  show_change(self, session);
}

/* A bot that is not watched still needs its traceback read, and a debugger its process id. */
static void show_other(PlyBotPanel *self, int seat, const PlyFailure *failure) {
  const PlyPlayer *bot = ply_session_get_match(ply_panel_session(self))->players[seat];
  g_autofree char *title = g_strdup_printf(_("Player %d’s Bot"), seat + 1);
  gtk_label_set_label(self->title, title);
  show_figures(self, bot, -1);
  show_failure(self, failure);
  show_warnings(self, NULL);
  show_log(self, bot, NULL, failure ? find_printed(failure->message) : NULL);
  gtk_widget_set_visible(self->change, FALSE);
}

/* The last seat whose bot has a program, or PLY_NO_SEAT. */
static int find_program(const PlyMatch *match) {
  int seat = match->state->n_players - 1;
  while (seat > PLY_NO_SEAT && ply_bot_get_spec(match->players[seat]) == NULL)
    seat--;
  return seat;
}

static gboolean on_poll(gpointer self);

static void show(PlyBotPanel *self) {
  PlySession *session = ply_panel_session(self);
  const PlyFailure *failure = ply_timeline_find_failure(ply_session_get_timeline(session),
                                                        ply_session_get_tick(session), PLY_NO_SEAT);
  int with_program = find_program(ply_session_get_match(session));
  gboolean has_program = with_program != PLY_NO_SEAT;
  gboolean is_watched = ply_player_is_bot(ply_session_get_watched_player(session));
  if (failure != NULL && (failure->seat != ply_session_get_seat(session) || !is_watched))
    show_other(self, failure->seat, failure);
  else if (is_watched)
    show_watched(self, session, failure);
  else if (has_program)
    show_other(self, with_program, NULL);
  gboolean has_answer = ply_session_get_explanation(session) != NULL;
  gtk_widget_set_visible(GTK_WIDGET(self),
                         has_program || failure != NULL || (is_watched && has_answer));
  if (failure != NULL && !self->had_failure)
    ply_bring_forward(self);
  self->had_failure = failure != NULL;
  gtk_widget_set_visible(self->buttons, has_program);
  ply_action_enable(self, "restart-bot", has_program);
  gboolean is_waiting =
      !ply_session_is_settled(session) || ply_playback_is_busy(ply_playback_of(session));
  if (has_program && is_waiting && self->poll == 0)
    self->poll = g_timeout_add(POLL_MS, on_poll, self);
}

static gboolean on_poll(gpointer self) {
  PLY_BOT_PANEL(self)->poll = 0;
  show(self);
  return G_SOURCE_REMOVE;
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyBotPanel *self = PLY_BOT_PANEL(panel);
  if (changes & PLY_CHANGED_PLAYERS) {
    const PlyBotSpec *spec = ply_bot_get_spec(ply_session_get_watched_player(session));
    gboolean is_named = spec != NULL && spec->name != NULL;
    ply_action_set_state(self, "bot", g_variant_new_string(is_named ? spec->name : ""));
    ply_action_enable(panel, "edit-bot", is_named);
  }
  if (changes & (PLY_CHANGED_PLAYERS | PLY_CHANGED_DECISION | PLY_CHANGED_PLAYBACK |
                 PLY_CHANGED_PROGRAM | PLY_CHANGED_MARKS))
    show(self);
}

/* Actions. */

static void choose(GSimpleAction *action, GVariant *name, gpointer self) {
  PlySession *session = ply_panel_session(self);
  g_autoptr(PlyPlayer) bot =
      ply_bot_list_make(ply_session_get_game(session), g_variant_get_string(name, NULL));
  if (bot == NULL)
    return;
  ply_session_set_player(session, ply_session_get_seat(session), bot);
  ply_suite_test_seated(ply_suite_of(session), TRUE);
}

static void add(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ply_bot_dialog_present(ply_context_of(self), NULL);
}

static void edit(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ply_bot_dialog_present(ply_context_of(self),
                         ply_bot_get_spec(ply_session_get_watched_player(ply_panel_session(self))));
}

static void restart(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ply_bot_reloader_restart_all(PLY_BOT_PANEL(self)->reloader);
}

/* What is recorded from here on is the old code's. */
static void on_branch(PlyBotPanel *self) {
  PlySession *session = ply_panel_session(self);
  g_autoptr(GError) error = NULL;
  g_autofree char *name = g_strdup_printf(_("%s from tick %u"),
                                          ply_player_label(ply_session_get_watched_player(session)),
                                          ply_session_get_tick(session));
  if (ply_session_fork(session, name, &error))
    ply_playback_play(ply_playback_of(session));
  else
    ply_session_notice(session, "%s", error->message);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"bot", choose, "s", "''"},
      {"add-bot", add},
      {"edit-bot", edit},
      {"restart-bot", restart},
  };
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
  PLY_BOT_PANEL(panel)->reloader = ply_bot_reloader_new(session);
}

static void ply_bot_panel_unroot(GtkWidget *widget) {
  g_clear_handle_id(&PLY_BOT_PANEL(widget)->poll, g_source_remove);
  GTK_WIDGET_CLASS(ply_bot_panel_parent_class)->unroot(widget);
}

static void ply_bot_panel_class_init(PlyBotPanelClass *class) {
  GTK_WIDGET_CLASS(class)->unroot = ply_bot_panel_unroot;
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_SET_TEMPLATE(class, "bot-panel.ui", PlyBotPanel, title, buttons, figures, remark, failure,
                   warnings, log_frame, log, change, table_bin, former_reason, branch);
  PLY_BIND_CALLBACKS(class, on_branch);
}

static void ply_bot_panel_init(PlyBotPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->log_frame)),
                   "changed", G_CALLBACK(scroll_to_end), NULL);
  self->table = ply_bot_table_new();
  adw_bin_set_child(self->table_bin, self->table);
}
