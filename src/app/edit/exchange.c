#include "app/edit/exchange.h"

#include "app/edit/readings-dialog.h"
#include "app/kit/choosers.h"
#include "document/format/scenario-io.h"
#include "document/pasted-text.h"
#include "model/catalog.h"
#include "session/edit/paste.h"

static void copy(PlyContext *context) {
  PlySession *session = context->session;
  g_autoptr(PlyScenario) position = ply_scenario_new(ply_session_get_match(session));
  g_autoptr(GError) error = NULL;
  g_autofree char *text = ply_scenario_write(position, NULL, &error);
  if (text != NULL)
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(context->window)), text);
  ply_session_notice(session, "%s", text ? _("Copied the position as text") : error->message);
}

/* Pasting. */

typedef struct {
  char *text;
  const PlyGame *game;
  GPtrArray *readings;
  gboolean is_bare;
  GError *error;
} PastedText;

static void read_paste(gpointer data, GCancellable *cancellable) {
  PastedText *paste = data;
  paste->readings = ply_pasted_text_read(paste->text != NULL ? paste->text : "", paste->game,
                                         &paste->is_bare, &paste->error);
}

static void on_paste_read(gpointer context, gpointer data) {
  const PastedText *paste = data;
  if (paste->readings == NULL) {
    g_autofree char *reason = ply_sentence_of(paste->error->message);
    ply_alert(context, _("Could Not Paste"), reason);
  } else if (paste->readings->len > 1) {
    ply_readings_dialog_present(context, paste->readings, paste->is_bare);
  } else {
    ply_session_paste(PLY_CONTEXT(context)->session, paste->readings->pdata[0], paste->is_bare);
    ply_reset_view(context);
  }
}

static void free_paste(gpointer data) {
  PastedText *paste = data;
  g_free(paste->text);
  g_clear_pointer(&paste->readings, g_ptr_array_unref);
  g_clear_error(&paste->error);
  g_free(paste);
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer data) {
  static const PlyJobKind kind = {read_paste, on_paste_read, free_paste};
  g_autoptr(PlyContext) context = data;
  PastedText *paste = g_new0(PastedText, 1);
  paste->text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
  paste->game = ply_session_get_game(context->session);
  ply_context_start_job(context, &kind, paste, NULL);
}

static void paste(PlyContext *context) {
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(context->window)), NULL,
                                on_clipboard_read, g_object_ref(context));
}

/* Exporting. */

typedef struct {
  PlyContext *context;
  char *text;
  GFile *file;
  GError *error;
} ExportedText;

static void write_export(gpointer data, GCancellable *cancellable) {
  ExportedText *export = data;
  ply_file_save(export->file, export->text, strlen(export->text), &export->error);
}

static void on_exported(gpointer context, gpointer data) {
  const ExportedText *export = data;
  g_autofree char *name = ply_file_display_name(export->file);
  if (export->error != NULL)
    ply_alert(context, _("Could Not Export the Position"), export->error->message);
  else
    ply_session_notice(PLY_CONTEXT(context)->session, _("Exported “%s”"), name);
}

static void free_export(gpointer data) {
  ExportedText *export = data;
  g_free(export->text);
  g_clear_object(&export->file);
  g_clear_error(&export->error);
  g_free(export);
}

static void on_export_chosen(GFile *file, gpointer data) {
  static const PlyJobKind kind = {write_export, on_exported, free_export};
  ExportedText *export = data;
  if (g_set_object(&export->file, file))
    ply_context_start_job(export->context, &kind, export, NULL);
  else
    free_export(export);
}

/* Of the game on screen; NULL if the action is for another game's. */
static const PlyFormat *format_of(gpointer action, PlySession *session) {
  const PlyFormat *const *format = ply_session_get_game(session)->formats;
  for (; format != NULL && *format != NULL; format++)
    if (g_str_equal((*format)->name, g_action_get_name(action) + strlen("export-")))
      return *format;
  return NULL;
}

static void export_position(PlyContext *context, GVariant *parameter, GAction *action) {
  PlySession *session = context->session;
  const PlyFormat *format = format_of(action, session);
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
  g_autofree char *name = g_strconcat(stem, format->suffix != NULL ? format->suffix : ".txt", NULL);
  ply_choose(context, &(PlyChoosing){PLY_CHOOSE_SAVE, _("Export Position"), name}, on_export_chosen,
             g_memdup2(&(ExportedText){context, text}, sizeof(ExportedText)));
}

static void enable_export(PlySession *session, PlyChanges changes, GSimpleAction *action) {
  g_simple_action_set_enabled(action, format_of(action, session) != NULL);
}

static void add_export(PlyContext *context, GMenu *menu, const PlyFormat *format) {
  g_autofree char *name = g_strconcat("win.export-", format->name, NULL);
  /* TRANSLATORS: %s names a file format. */
  g_autofree char *label = g_strdup_printf(_("Export as %s…"), _(format->label));
  g_autoptr(GSimpleAction) action = g_simple_action_new(name + strlen("win."), NULL);
  g_autoptr(GMenuItem) item = g_menu_item_new(label, name);
  g_signal_connect_swapped(action, "activate", G_CALLBACK(export_position), context);
  g_signal_connect_object(context->session, "changed", G_CALLBACK(enable_export), action, 0);
  enable_export(context->session, PLY_CHANGED_ALL, action);
  g_action_map_add_action(G_ACTION_MAP(context->window), G_ACTION(action));
  g_menu_item_set_attribute(item, "hidden-when", "s", "action-disabled");
  g_menu_append_item(menu, item);
}

void ply_exchange_add_actions(PlyContext *context, GMenu *menu) {
  static const PlyAction actions[] = {{"copy", G_CALLBACK(copy)}, {"paste", G_CALLBACK(paste)}};
  ply_actions_add_simple(context, actions, G_N_ELEMENTS(actions), context);
  for (const PlyGame *const *game = ply_catalog_games(); *game != NULL; game++)
    for (const PlyFormat *const *format = (*game)->formats; format && *format; format++)
      if ((*format)->write != NULL)
        add_export(context, menu, *format);
}
