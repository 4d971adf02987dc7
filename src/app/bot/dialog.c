#include "app/bot/dialog.h"

#include "app/kit/choosers.h"
#include "app/players/bot-list.h"
#include "base/file.h"
#include "bots/starter.h"
#include "session/suite/suite.h"

struct _PlyBotDialog {
  PlyDialog parent;
  const PlyGame *game;
  char *former; /* the name of the bot that is edited, or NULL */
  int usual_timeout;

  GtkWidget *origin_group, *remove;
  AdwComboRow *origin, *kind, *protocol;
  GtkLabel *starter_help;
  GtkEditable *name, *folder, *command;
  GtkSpinButton *timeout, *start_time;
};

G_DEFINE_FINAL_TYPE(PlyBotDialog, ply_bot_dialog, PLY_TYPE_DIALOG)

/* NULL for the user's own program. */
static const PlyLanguage *chosen_language(PlyBotDialog *self) {
  guint index = adw_combo_row_get_selected(self->origin);
  return index > 0 && index != GTK_INVALID_LIST_POSITION ? &ply_languages[index - 1] : NULL;
}

static PlyStarter chosen_starter(PlyBotDialog *self) {
  gboolean has_choice = gtk_widget_get_visible(GTK_WIDGET(self->kind));
  return (PlyStarter){self->game, chosen_language(self),
                      has_choice ? adw_combo_row_get_selected(self->kind) : PLY_STARTER_CLASSIC};
}

static char *read_folder(PlyBotDialog *self) {
  g_autofree char *typed = ply_text_trim(gtk_editable_get_text(self->folder));
  if (*typed == '\0' && ply_is_address(gtk_editable_get_text(self->command)))
    return g_steal_pointer(&typed); /* it has no code here to watch */
  return ply_path_from_home(typed);
}

static void propose_folder(PlyBotDialog *self) {
  g_autofree char *name = g_strconcat(self->game->name, "-bot", NULL);
  g_autofree char *proposal = ply_path_propose(name);
  if (*gtk_editable_get_text(self->folder) == '\0')
    gtk_editable_set_text(self->folder, proposal);
}

static char *describe_starter(const PlyLanguage *language) {
  if (language->build != NULL)
    return g_strdup_printf(
        _("A working bot and its tests are written to the folder. Build it there "
          "with “%s”."),
        language->build);
  return g_strdup_printf(
      _("A working bot and its tests are written to the folder. Edit bot.%s there."),
      language->extension);
}

static const char *chosen_protocol(PlyBotDialog *self) {
  return gtk_string_object_get_string(adw_combo_row_get_selected_item(self->protocol));
}

static void choose_protocol(PlyBotDialog *self, const char *name) {
  g_auto(GStrv) names = ply_bot_protocols(self->game);
  for (guint i = 0; names[i] != NULL; i++)
    if (g_str_equal(names[i], name))
      adw_combo_row_set_selected(self->protocol, i);
}

/* Where a game's bots are web servers, that is what its players have. */
static void choose_usual_protocol(PlyBotDialog *self) {
  const PlyProtocol *web = ply_protocol_find_web(self->game);
  choose_protocol(self, web != NULL ? web->name : PLY_BOT_JSON);
}

/* The timeout follows the protocol, unless the user has changed it. */
static void on_protocol(PlyBotDialog *self) {
  int usual = ply_bot_usual_timeout(chosen_protocol(self));
  if (ply_spin_get(self->timeout) == self->usual_timeout)
    gtk_spin_button_set_value(self->timeout, usual);
  self->usual_timeout = usual;
}

static void on_origin(PlyBotDialog *self) {
  const PlyLanguage *language = chosen_language(self);
  g_autofree char *help = language != NULL ? describe_starter(language) : NULL;
  ply_label_show(self->starter_help, help);
  ply_dialog_show_error(self, NULL);
  gtk_widget_set_sensitive(GTK_WIDGET(self->protocol), language == NULL);
  PlyStarter searching = {self->game, language, PLY_STARTER_SEARCH};
  gtk_widget_set_visible(GTK_WIDGET(self->kind),
                         language != NULL && ply_starter_exists(&searching));
  if (language == NULL)
    return;
  choose_usual_protocol(self);
  gtk_editable_set_text(self->command, language->command);
  propose_folder(self);
}

static void on_folder_chosen(GFile *file, gpointer data) {
  PlyBotDialog *self = data;
  const char *path = file != NULL ? g_file_peek_path(file) : NULL;
  if (path != NULL && g_utf8_validate(path, -1, NULL))
    gtk_editable_set_text(self->folder, path);
  else if (file != NULL)
    ply_dialog_show_error(self, _("Choose a folder on this computer, whose name is valid UTF-8."));
}

static void on_browse(PlyBotDialog *self) {
  ply_choose(self, &(PlyChoosing){PLY_CHOOSE_FOLDER, _("Bot’s Folder")}, on_folder_chosen, self);
}

static gboolean holds_edited_bot(PlyBotDialog *self, PlySession *session, int seat) {
  const PlyBotSpec *spec = ply_bot_get_spec(ply_session_get_match(session)->players[seat]);
  return spec != NULL && g_strcmp0(spec->name, self->former) == 0;
}

static void on_remove(PlyBotDialog *self) {
  PlySession *session = ply_context_of(self)->session;
  ply_bot_list_replace(self->game, self->former, NULL);
  for (int seat = 0; seat < ply_session_get_match(session)->state->n_players; seat++) {
    g_autoptr(PlyPlayer) usual = ply_player_new_default(self->game, seat);
    if (holds_edited_bot(self, session, seat) && ply_session_is_at_end(session))
      ply_session_set_player(session, seat, usual);
  }
  ply_session_notice(session, _("Removed “%s” from the list. Its files are still there."),
                     self->former);
  gtk_window_close(GTK_WINDOW(self));
}

/* That of its folder, or for an address its host and port. */
static char *propose_name(PlyBotDialog *self, const char *folder) {
  const char *command = gtk_editable_get_text(self->command);
  g_autoptr(GUri) address = ply_is_address(command) ? ply_address_parse(command, NULL) : NULL;
  return address != NULL
             ? g_strdup_printf("%s:%d", g_uri_get_host(address), g_uri_get_port(address))
             : g_filename_display_basename(folder);
}

/* With none typed, the one proposed, numbered if that is taken. */
static char *read_name(PlyBotDialog *self, const char *folder, GError **error) {
  g_auto(GStrv) taken = ply_bot_list_names(self->game);
  g_autofree char *line = ply_text_one_line(gtk_editable_get_text(self->name));
  g_autofree char *typed = ply_text_trim(line);
  g_autofree char *base = propose_name(self, folder);
  g_autofree char *name = g_strdup(*typed != '\0' ? typed : base);
  for (int number = 2;
       g_strcmp0(name, self->former) != 0 && g_strv_contains((const char *const *)taken, name);
       number++) {
    if (*typed != '\0') {
      ply_fail(error, _("Another bot is called “%s”. Choose another name."), name);
      return NULL;
    }
    g_free(name);
    name = g_strdup_printf("%s %d", base, number);
  }
  return g_steal_pointer(&name);
}

static void take_seats(PlyBotDialog *self, PlySession *session, const char *name) {
  if (ply_session_get_game(session) != self->game)
    return;
  for (int seat = 0; seat < ply_session_get_match(session)->state->n_players; seat++) {
    gboolean is_ours = self->former == NULL ? seat == ply_session_get_seat(session)
                                            : holds_edited_bot(self, session, seat);
    g_autoptr(PlyPlayer) bot = is_ours ? ply_bot_list_make(self->game, name) : NULL;
    if (bot == NULL)
      continue;
    const char *settings = ply_session_get_match(session)->players[seat]->settings;
    g_autoptr(PlyPlayer) tuned =
        ply_player_with_settings(bot, self->former != NULL ? settings : NULL);
    ply_session_set_player(session, seat, tuned);
  }
}

static gboolean confirm(PlyDialog *dialog, GError **error) {
  PlyBotDialog *self = PLY_BOT_DIALOG(dialog);
  PlyStarter starter = chosen_starter(self);
  const PlyLanguage *language = starter.language;
  if (language != NULL)
    propose_folder(self);
  g_autofree char *folder = read_folder(self);
  g_autofree char *name = read_name(self, folder, error);
  PlyBotSpec spec = {.name = name,
                     .command = gtk_editable_get_text(self->command),
                     .folder = folder,
                     .protocol = chosen_protocol(self),
                     .timeout_ms = ply_spin_get(self->timeout),
                     .start_ms = ply_spin_get(self->start_time)};
  g_autoptr(PlyPlayer) bot = name != NULL ? ply_bot_new(self->game, &spec, error) : NULL;
  if (bot == NULL || !(language != NULL ? ply_starter_write(&starter, folder, error)
                                        : ply_bot_find_program(bot, error)))
    return FALSE;
  ply_bot_list_replace(self->game, self->former, &spec);
  PlySession *session = ply_context_of(self)->session;
  take_seats(self, session, name);
  ply_suite_test_seated(ply_suite_of(session), TRUE);
  if (language != NULL)
    ply_session_notice(session, _("Your bot is in %s/bot.%s"), folder, language->extension);
  return TRUE;
}

static void ply_bot_dialog_finalize(GObject *object) {
  g_free(PLY_BOT_DIALOG(object)->former);
  G_OBJECT_CLASS(ply_bot_dialog_parent_class)->finalize(object);
}

static void ply_bot_dialog_class_init(PlyBotDialogClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_bot_dialog_finalize;
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  PLY_SET_TEMPLATE(class, "bot-dialog.ui", PlyBotDialog, origin_group, origin, kind, starter_help,
                   name, folder, command, protocol, timeout, start_time, remove);
  PLY_BIND_CALLBACKS(class, on_browse, on_remove);
}

static void ply_bot_dialog_init(PlyBotDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autoptr(GtkStringList) origins = gtk_string_list_new(NULL);
  gtk_string_list_append(origins, _("My own program"));
  for (const PlyLanguage *language = ply_languages; language->name != NULL; language++)
    gtk_string_list_take(origins, g_strdup_printf(_("A %s starter"), language->label));
  adw_combo_row_set_model(self->origin, G_LIST_MODEL(origins));
  g_signal_connect_swapped(self->origin, "notify::selected", G_CALLBACK(on_origin), self);
  gtk_spin_button_set_range(self->timeout, 0, PLY_BOT_MAX_TIMEOUT_MS);
  self->usual_timeout = PLY_BOT_TIMEOUT_MS;
  gtk_spin_button_set_value(self->timeout, self->usual_timeout);
  gtk_spin_button_set_range(self->start_time, 1, PLY_BOT_MAX_TIMEOUT_MS);
  gtk_spin_button_set_value(self->start_time, PLY_BOT_START_MS);
}

static void show_bot(PlyBotDialog *self, const PlyBotSpec *spec) {
  self->former = g_strdup(spec->name);
  g_object_set(self, "title", _("Edit Bot"), "verb", _("_Apply"), NULL);
  gtk_widget_set_visible(self->origin_group, FALSE);
  gtk_widget_set_visible(self->remove, TRUE);
  gtk_editable_set_text(self->name, spec->name);
  gtk_editable_set_text(self->command, spec->command);
  gtk_editable_set_text(self->folder, spec->folder != NULL ? spec->folder : "");
  choose_protocol(self, spec->protocol);
  gtk_spin_button_set_value(self->timeout, spec->timeout_ms);
  gtk_spin_button_set_value(self->start_time, spec->start_ms);
}

void ply_bot_dialog_present(PlyContext *context, const PlyBotSpec *spec) {
  PlySession *session = context->session;
  PlyBotDialog *self = g_object_new(PLY_TYPE_BOT_DIALOG, NULL);
  self->game = ply_session_get_game(session);
  g_auto(GStrv) names = ply_bot_protocols(self->game);
  g_autoptr(GtkStringList) protocols = gtk_string_list_new((const char *const *)names);
  adw_combo_row_set_model(self->protocol, G_LIST_MODEL(protocols));
  gtk_widget_set_visible(GTK_WIDGET(self->protocol), names[1] != NULL);
  g_signal_connect_swapped(self->protocol, "notify::selected", G_CALLBACK(on_protocol), self);
  choose_usual_protocol(self);
  if (ply_protocol_find_web(self->game) != NULL)
    g_object_set(self->command, "title", _("Command, or address such as http://127.0.0.1:8000"),
                 NULL);
  if (spec != NULL)
    show_bot(self, spec);
  ply_playback_pause(ply_playback_of(session));
  ply_dialog_present(self, context);
  gtk_widget_grab_focus(spec != NULL ? GTK_WIDGET(self->command) : GTK_WIDGET(self->origin));
}
