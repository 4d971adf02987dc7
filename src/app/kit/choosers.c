#include "app/kit/choosers.h"

typedef struct {
  GObject *parent;
  PlyChosenFunc chosen;
  PlyAnswerFunc answered;
  gpointer data;
} Waiting;

static GtkWindow *window_of(gpointer parent) {
  return PLY_IS_CONTEXT(parent) ? PLY_CONTEXT(parent)->window : parent;
}

static Waiting *new_waiting(gpointer parent, PlyChosenFunc chosen, PlyAnswerFunc answered,
                            gpointer data) {
  Waiting *waiting = g_new(Waiting, 1);
  *waiting = (Waiting){g_object_ref(parent), chosen, answered, data};
  return waiting;
}

static void free_waiting(Waiting *waiting) {
  g_object_unref(waiting->parent);
  g_free(waiting);
}

static void on_chosen(GtkFileChooserNative *chooser, int response, Waiting *waiting) {
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser)) : NULL;
  gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(chooser));
  g_object_unref(chooser);
  waiting->chosen(file, waiting->data);
  free_waiting(waiting);
}

static void add_filters(GtkFileChooser *chooser, const PlyChoosing *choosing) {
  g_autoptr(GtkFileFilter) kind = gtk_file_filter_new();
  g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
  gtk_file_filter_set_name(kind, choosing->filter);
  for (const char *const *suffix = choosing->suffixes; *suffix != NULL; suffix++)
    gtk_file_filter_add_suffix(kind, *suffix);
  gtk_file_filter_set_name(all, _("All Files"));
  gtk_file_filter_add_pattern(all, "*");
  gtk_file_chooser_add_filter(chooser, kind);
  gtk_file_chooser_add_filter(chooser, all);
}

void ply_choose(gpointer parent, const PlyChoosing *choosing, PlyChosenFunc chosen, gpointer data) {
  static const GtkFileChooserAction actions[] = {GTK_FILE_CHOOSER_ACTION_OPEN,
                                                 GTK_FILE_CHOOSER_ACTION_SAVE,
                                                 GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER};
  GtkFileChooserNative *native = gtk_file_chooser_native_new(
      choosing->title, window_of(parent), actions[choosing->kind],
      choosing->kind == PLY_CHOOSE_SAVE ? _("_Save") : _("_Open"), _("_Cancel"));
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(native);
  if (choosing->filter != NULL)
    add_filters(chooser, choosing);
  if (choosing->folder != NULL)
    gtk_file_chooser_set_current_folder(chooser, choosing->folder, NULL);
  if (choosing->name != NULL)
    gtk_file_chooser_set_current_name(chooser, choosing->name);
  g_signal_connect(native, "response", G_CALLBACK(on_chosen),
                   new_waiting(parent, chosen, NULL, data));
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(native));
}

void ply_choose_board(gpointer parent, const char *title, PlyChosenFunc chosen, gpointer data) {
  ply_choose(parent,
             &(PlyChoosing){PLY_CHOOSE_OPEN, title, .filter = _("Scenarios and Maps"),
                            .suffixes = (const char *[]){"scenario", "txt", "map", "lay", NULL}},
             chosen, data);
}

static void forget_parent(GtkWindow *dialog) {
  gtk_window_set_transient_for(dialog, NULL);
}

/* GTK 4.8 leaves a dialog pointing at a parent that it was destroyed with, and the click that
 * answers a dialog keeps it alive for longer than that. */
void ply_attach(gpointer dialog, gpointer parent) {
  g_object_set(dialog, "transient-for", window_of(parent), "destroy-with-parent", TRUE, NULL);
  if (window_of(parent) != NULL)
    ply_follow(dialog, window_of(parent), "destroy", G_CALLBACK(forget_parent));
}

static AdwMessageDialog *new_message(gpointer parent, const char *heading, const char *body) {
  g_autofree char *valid_heading = g_utf8_make_valid(heading, -1);
  g_autofree char *valid_body = g_utf8_make_valid(body, -1);
  GtkWidget *dialog = adw_message_dialog_new(NULL, valid_heading, valid_body);
  ply_attach(dialog, parent);
  gtk_window_set_title(GTK_WINDOW(dialog), valid_heading);
  return ADW_MESSAGE_DIALOG(dialog);
}

void ply_alert(gpointer parent, const char *heading, const char *body) {
  AdwMessageDialog *dialog = new_message(parent, heading, body);
  adw_message_dialog_add_response(dialog, "close", _("_Close"));
  adw_message_dialog_set_default_response(dialog, "close");
  gtk_window_present(GTK_WINDOW(dialog));
}

static void on_answered(AdwMessageDialog *dialog, const char *response, Waiting *waiting) {
  PlyAnswer answer = g_str_equal(response, "accept") ? PLY_ANSWER_ACCEPT : PLY_ANSWER_CANCEL;
  g_signal_handlers_disconnect_by_data(dialog, waiting);
  waiting->answered(g_str_equal(response, "discard") ? PLY_ANSWER_DISCARD : answer, waiting->data);
  free_waiting(waiting);
}

void ply_ask(gpointer parent, const char *heading, const char *body, const char *discard,
             const char *accept, PlyAnswerFunc answered, gpointer data) {
  AdwMessageDialog *dialog = new_message(parent, heading, body);
  adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "discard", discard, "accept",
                                   accept, NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "accept");
  g_signal_connect(dialog, "response", G_CALLBACK(on_answered),
                   new_waiting(parent, NULL, answered, data));
  gtk_window_present(GTK_WINDOW(dialog));
}
