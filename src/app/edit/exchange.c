#include "app/edit/exchange.h"

#include "app/edit/readings-dialog.h"
#include "app/kit/choosers.h"
#include "app/kit/context.h"
#include "app/kit/recent.h"
#include "document/format/scenario-io.h"
#include "document/pasted-text.h"
#include "model/catalog.h"
#include "session/edit/edited-match.h"

static void copy(GSimpleAction *action, GVariant *parameter, gpointer context) {
  PlySession *session = PLY_CONTEXT(context)->session;
  g_autoptr(PlyScenario) position = ply_scenario_new(ply_session_get_match(session));
  g_autoptr(GError) error = NULL;
  g_autofree char *text = ply_scenario_write(position, NULL, &error);
  if (text != NULL)
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(PLY_CONTEXT(context)->window)),
                           text);
  ply_session_notice(session, "%s", text ? _("Copied the position as text") : error->message);
}

/* Pasting. */

static const PlyMatch *end_of(const PlyScenario *scenario) {
  return ply_timeline_end(ply_scenario_main_line(scenario));
}

/* A mere position goes into the user's own document. Anything more brings its own title, notes and
 * expectations, as does a position pasted over an example. */
static gboolean keeps_document(PlySession *session, const PlyScenario *pasted) {
  return ply_scenario_game(pasted) == ply_session_get_game(session) && pasted->title == NULL &&
         pasted->notes->len == 0 && pasted->expectations->len == 0 &&
         ply_scenario_is_unplayed(pasted) &&
         (ply_session_get_file(session) != NULL ||
          ply_session_get_scenario(session)->expectations->len > 0);
}

/* Text never names a bot's program, so the bot that is in that seat stays. */
static void keep_bots(const PlyMatch *match, PlyScenario *pasted) {
  const PlyMatch *end = end_of(pasted);
  for (int seat = 0; seat < MIN(end->state->n_players, match->state->n_players); seat++)
    if (end->state->game == match->state->game && end->players[seat]->agent->is_external &&
        match->players[seat]->agent->is_external)
      ply_timeline_set_player(ply_scenario_main_line(pasted), seat, match->players[seat]);
}

static void paste_scenario(PlySession *session, PlyScenario *pasted) {
  keep_bots(ply_session_get_match(session), pasted);
  gboolean keeps = keeps_document(session, pasted);
  ply_session_restart_from(session, end_of(pasted), "paste");
  if (!keeps) {
    g_autoptr(PlyScenario) spare = ply_scenario_copy(pasted);
    PlyScenario *document = ply_session_begin_edit(session, "paste");
    PlyScenario former = *document;
    *document = *spare;
    *spare = former;
    ply_session_end_edit(session, PLY_CHANGED_ALL);
  }
  ply_session_close_edit(session);
  ply_session_offer(session, _("Pasted the position"), PLY_OFFER_UNDO);
}

/* Those who were playing play on. */
static void paste_board(PlySession *session, PlyScenario *pasted) {
  if (ply_scenario_game(pasted) != ply_session_get_game(session)) {
    paste_scenario(session, pasted);
    return;
  }
  g_autoptr(PlyMatch) match =
      ply_match_new_edited(ply_session_get_match(session), ply_state_copy(end_of(pasted)->state));
  ply_match_set_coming(match, NULL);
  g_autoptr(PlyScenario) seated = ply_scenario_new(match);
  paste_scenario(session, seated);
}

typedef struct {
  char *text;
  const PlyGame *game;
  GPtrArray *readings;
  gboolean is_bare;
  GError *error;
} Paste;

static void read_paste(gpointer data, GCancellable *cancellable) {
  Paste *paste = data;
  paste->readings = ply_pasted_text_read(paste->text != NULL ? paste->text : "", paste->game,
                                         &paste->is_bare, &paste->error);
}

static void on_paste_read(gpointer context, gpointer data) {
  const Paste *paste = data;
  PlyReadingFunc take = paste->is_bare ? paste_board : paste_scenario;
  if (paste->readings == NULL) {
    g_autofree char *reason = ply_sentence_of(paste->error->message);
    ply_alert(context, _("Could Not Paste"), reason);
  } else if (paste->readings->len > 1) {
    ply_readings_dialog_present(context, paste->readings, take);
  } else {
    take(PLY_CONTEXT(context)->session, paste->readings->pdata[0]);
    ply_reset_view(context);
  }
}

static void free_paste(gpointer data) {
  Paste *paste = data;
  g_free(paste->text);
  g_clear_pointer(&paste->readings, g_ptr_array_unref);
  g_clear_error(&paste->error);
  g_free(paste);
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer data) {
  static const PlyJobKind kind = {read_paste, on_paste_read, free_paste};
  g_autoptr(PlyContext) context = data;
  Paste *paste = g_new0(Paste, 1);
  paste->text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
  paste->game = ply_session_get_game(context->session);
  ply_context_start_job(context, &kind, paste, NULL);
}

static void paste(GSimpleAction *action, GVariant *parameter, gpointer context) {
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(PLY_CONTEXT(context)->window)),
                                NULL, on_clipboard_read, g_object_ref(context));
}

/* Exporting. */

typedef struct {
  PlyContext *context;
  char *text;
  GFile *file;
  GError *error;
} Export;

static void write_export(gpointer data, GCancellable *cancellable) {
  Export *export = data;
  ply_file_save(export->file, export->text, strlen(export->text), &export->error);
}

static void on_exported(gpointer context, gpointer data) {
  const Export *export = data;
  g_autofree char *name = ply_file_display_name(export->file);
  if (export->error != NULL)
    ply_alert(context, _("Could Not Export the Position"), export->error->message);
  else
    ply_session_notice(PLY_CONTEXT(context)->session, _("Exported “%s”"), name);
}

static void free_export(gpointer data) {
  Export *export = data;
  g_free(export->text);
  g_clear_object(&export->file);
  g_clear_error(&export->error);
  g_free(export);
}

static void on_export_chosen(GFile *file, gpointer data) {
  static const PlyJobKind kind = {write_export, on_exported, free_export};
  Export *export = data;
  if (g_set_object(&export->file, file))
    ply_context_start_job(export->context, &kind, export, NULL);
  else
    free_export(export);
}

static void export_position(PlyContext *context, GVariant *parameter, GObject *action) {
  PlySession *session = context->session;
  const PlyFormat *format = g_object_get_data(action, "format");
  g_autoptr(GError) error = NULL;
  char *text =
      format->write(ply_session_get_match(session)->state, ply_session_get_seat(session), &error);
  if (text == NULL) {
    g_autofree char *reason = ply_sentence_of(error->message);
    ply_alert(context, _("Could Not Export the Position"), reason);
    return;
  }
  g_autofree char *title = ply_session_dup_title(session);
  g_autofree char *stem = ply_scenario_file_name(title);
  *strrchr(stem, '.') = '\0';
  g_autofree char *name = g_strconcat(stem, ".txt", NULL);
  ply_choose(context, &(PlyChoosing){PLY_CHOOSE_SAVE, _("Export Position"), name}, on_export_chosen,
             g_memdup2(&(Export){context, text}, sizeof(Export)));
}

static void enable_export(PlySession *session, PlyChanges changes, GSimpleAction *action) {
  g_simple_action_set_enabled(action, g_object_get_data(G_OBJECT(action), "game") ==
                                          ply_session_get_game(session));
}

static void add_export(PlyContext *context, GMenu *menu, const PlyGame *game,
                       const PlyFormat *format) {
  g_autofree char *name = g_strconcat("win.export-", format->name, NULL);
  /* TRANSLATORS: %s names a file format. */
  g_autofree char *label = g_strdup_printf(_("Export as %s…"), _(format->label));
  g_autoptr(GSimpleAction) action = g_simple_action_new(name + strlen("win."), NULL);
  g_autoptr(GMenuItem) item = g_menu_item_new(label, name);
  g_object_set_data(G_OBJECT(action), "game", (gpointer)game);
  g_object_set_data(G_OBJECT(action), "format", (gpointer)format);
  g_signal_connect_swapped(action, "activate", G_CALLBACK(export_position), context);
  g_signal_connect_object(context->session, "changed", G_CALLBACK(enable_export), action, 0);
  enable_export(context->session, PLY_CHANGED_ALL, action);
  g_action_map_add_action(G_ACTION_MAP(context->window), G_ACTION(action));
  g_menu_item_set_attribute(item, "hidden-when", "s", "action-disabled");
  g_menu_append_item(menu, item);
}

void ply_exchange_add_actions(PlyContext *context, GMenu *menu) {
  static const GActionEntry actions[] = {{"copy", copy}, {"paste", paste}};
  ply_actions_add(context, actions, G_N_ELEMENTS(actions));
  for (const PlyGame *const *game = ply_catalog_games(); *game != NULL; game++)
    for (const PlyFormat *const *format = (*game)->formats; format && *format; format++)
      if ((*format)->write != NULL)
        add_export(context, menu, *game, *format);
}
