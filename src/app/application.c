/* The program's entry, and what its windows share. */
#include "app/files/files.h"
#include "app/files/recovery.h"
#include "app/kit/focus.h"
#include "app/kit/settle.h"
#include "app/window.h"
#include "bots/bot.h"
#include "games/registry.h"

#include <stdio.h>

static void show_about(GSimpleAction *action, GVariant *parameter, gpointer application) {
  adw_show_about_window(gtk_application_get_active_window(application), "application-name",
                        "Plyglass", "application-icon", PLY_APP_ID, "version", PLY_VERSION,
                        "comments", _("See why a game AI played that move"), "license-type",
                        GTK_LICENSE_MIT_X11, NULL);
}

static void show_help(GSimpleAction *action, GVariant *parameter, gpointer application) {
  g_autofree char *folder = ply_find_uninstalled("docs/html");
  if (folder == NULL)
    folder = ply_find_beside_program("../share/doc/plyglass/html", "index.html");
  g_autoptr(GFile) page =
      g_file_new_build_filename(folder != NULL ? folder : PLY_MANUAL_DIR, "index.html", NULL);
  g_autofree char *uri = g_file_get_uri(page);
  gtk_show_uri(gtk_application_get_active_window(application), uri, GDK_CURRENT_TIME);
}

/* Each window may still ask about its unsaved work. */
static void quit(GSimpleAction *action, GVariant *parameter, gpointer application) {
  g_autolist(GtkWindow) windows = g_list_copy_deep(gtk_application_get_windows(application),
                                                   (GCopyFunc)(GCallback)g_object_ref, NULL);
  for (GList *window = windows; window != NULL; window = window->next)
    gtk_window_close(window->data);
}

/* Scripts reach the oldest process by this name. The others queue for it. */
static void take_bus_name(GApplication *application) {
  GDBusConnection *bus = g_application_get_dbus_connection(application);
  if (bus != NULL)
    g_bus_own_name_on_connection(bus, PLY_APP_ID, G_BUS_NAME_OWNER_FLAGS_NONE, NULL, NULL, NULL,
                                 NULL);
}

static void on_startup(GApplication *application) {
  static const GActionEntry actions[] = {
      {"about", show_about}, {"help", show_help}, {"quit", quit}};
  g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                  application);
  gtk_window_set_default_icon_name(PLY_APP_ID);
  ply_focus_watch_windows();
  ply_settle_add(application);
  take_bus_name(application);
}

static PlyContext *open_window(GtkApplication *application) {
  gboolean is_first = gtk_application_get_windows(application) == NULL;
  PlyContext *context = ply_window_open(application);
  if (is_first)
    ply_recovery_offer(context, ply_window_open);
  return context;
}

static void on_open(GtkApplication *application, GFile **files, int n_files) {
  for (int i = 0; i < n_files; i++)
    ply_files_open(open_window(application), files[i]);
}

static int on_options(GApplication *application, GVariantDict *options) {
  if (!g_variant_dict_contains(options, "version"))
    return -1;
  printf("plyglass %s\n", PLY_VERSION);
  return 0;
}

int main(int argc, char **argv) {
  ply_init_locale();
  ply_games_register();
  ply_bots_register();
  g_set_application_name("Plyglass");
  /* Each launch is a process, so that its bots get the environment of its shell. */
  g_autoptr(AdwApplication) application =
      adw_application_new(PLY_APP_ID, G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);
  g_application_set_option_context_parameter_string(G_APPLICATION(application), _("[FILE…]"));
  g_application_add_main_option(G_APPLICATION(application), "version", 0, 0, G_OPTION_ARG_NONE,
                                _("Print the version"), NULL);
  g_signal_connect(application, "handle-local-options", G_CALLBACK(on_options), NULL);
  g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
  g_signal_connect(application, "activate", G_CALLBACK(open_window), NULL);
  g_signal_connect(application, "open", G_CALLBACK(on_open), NULL);
  return g_application_run(G_APPLICATION(application), argc, argv);
}
