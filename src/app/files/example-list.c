#include "app/files/example-list.h"

#include "app/files/files.h"
#include "document/format/scenario-io.h"
#include "model/catalog.h"

#define EXAMPLES PLY_RESOURCE("examples/")

struct _PlyExampleList {
  PlyPanel parent;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE(PlyExampleList, ply_example_list, PLY_TYPE_PANEL)

static void translate(char **text) {
  char *translated = *text != NULL && **text != '\0' ? g_strdup(_(*text)) : NULL;
  if (translated != NULL) {
    g_free(*text);
    *text = translated;
  }
}

/* `name` is like "tron/01-two-rooms.scenario". Expectations make the examples fixtures; here they
 * would only keep the game from being played on. */
static PlyScenario *load(const char *name) {
  g_autofree char *path = g_strconcat(EXAMPLES, name, NULL);
  g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
  if (bytes == NULL)
    return NULL;
  PlyScenario *scenario =
      ply_scenario_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), name, NULL);
  scenario->seat = ply_scenario_default_seat(scenario);
  g_array_set_size(scenario->expectations, 0);
  g_hash_table_remove_all(scenario->comments);
  translate(&scenario->title);
  for (guint i = 0; i < scenario->notes->len; i++)
    translate((char **)&scenario->notes->pdata[i]);
  return scenario;
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list_names(const PlyGame *game) {
  g_autofree char *folder = g_strconcat(EXAMPLES, game->name, NULL);
  g_auto(GStrv) files = g_resources_enumerate_children(folder, 0, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (char **file = files; file != NULL && *file != NULL; file++)
    g_ptr_array_add(names, g_strconcat(game->name, "/", *file, NULL));
  g_ptr_array_sort(names, compare_names);
  return names;
}

PlyScenario *ply_example_load_first(void) {
  return load(PLY_FIRST_EXAMPLE);
}

static void open_example(GSimpleAction *action, GVariant *name, gpointer self) {
  PlyScenario *scenario = load(g_variant_get_string(name, NULL));
  if (scenario != NULL)
    ply_files_show(ply_context_of(self), scenario, PLY_OPEN_EXAMPLE);
}

static void add_heading(PlyExampleList *self, const PlyGame *game) {
  GtkWidget *label = ply_label_new(_(game->label), "heading");
  gtk_widget_add_css_class(label, "dim-label");
  gtk_list_box_append(self->list, g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", label, "selectable",
                                               FALSE, "activatable", FALSE, "focusable", FALSE,
                                               "margin-top", 4, NULL));
}

static void add_example(PlyExampleList *self, const char *name) {
  g_autoptr(PlyScenario) scenario = load(name);
  GtkWidget *label = ply_label_new(scenario->title, NULL);
  g_object_set(label, "max-width-chars", 10, "margin-top", 4, "margin-bottom", 4, NULL);
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", label, "action-target",
                                g_variant_new_string(name), "action-name", "win.example", NULL);
  ply_widget_set_name(row, scenario->title);
  gtk_list_box_append(self->list, row);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {{"example", open_example, "s"}};
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  GtkListBox *list = PLY_EXAMPLE_LIST(panel)->list;
  const char *title = ply_session_get_scenario(session)->title;
  GtkListBoxRow *row = NULL;
  if (!(changes & PLY_CHANGED_DOCUMENT))
    return;
  for (int i = 0; (row = gtk_list_box_get_row_at_index(list, i)) != NULL; i++)
    if (g_strcmp0(gtk_label_get_label(GTK_LABEL(gtk_list_box_row_get_child(row))), title) == 0)
      break;
  gtk_list_box_select_row(list, ply_session_get_file(session) == NULL ? row : NULL);
}

static void ply_example_list_class_init(PlyExampleListClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
}

static void ply_example_list_init(PlyExampleList *self) {
  self->list = GTK_LIST_BOX(gtk_list_box_new());
  gtk_widget_add_css_class(GTK_WIDGET(self->list), "navigation-sidebar");
  ply_widget_set_name(self->list, _("Examples"));
  for (const PlyGame *const *game = ply_catalog_games(); *game != NULL; game++) {
    g_autoptr(GPtrArray) names = list_names(*game);
    add_heading(self, *game);
    for (guint i = 0; i < names->len; i++)
      add_example(self, g_ptr_array_index(names, i));
  }
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}
