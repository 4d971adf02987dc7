#include "app/files/example-list.h"

#include "app/files/example-row.h"
#include "app/files/files.h"
#include "base/text.h"
#include "document/format/scenario-io.h"
#include "model/catalog.h"
#include "session/files/example.h"

#define EXAMPLES PLY_RESOURCE("examples/")

struct _PlyExampleList {
  PlyPanel parent;
  GtkEditable *search;
  GtkListBox *list;
  int n_sketched; /* the rows, from the top, whose player has been asked to draw */
  GCancellable *sketching;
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

static GPtrArray *list_names(const PlyGame *game) {
  g_autofree char *folder = g_strconcat(EXAMPLES, game->name, NULL);
  g_auto(GStrv) files = g_resources_enumerate_children(folder, 0, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (char **file = files; file != NULL && *file != NULL; file++)
    g_ptr_array_add(names, g_strconcat(game->name, "/", *file, NULL));
  g_ptr_array_sort(names, ply_text_compare);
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

static const PlyScenario *example_in(GtkListBoxRow *row) {
  return ply_example_row_get_example(PLY_EXAMPLE_ROW(row));
}

/* Thumbnails. The players decide one after another, on a worker, once the list is on screen. */

typedef struct {
  PlyScenario *example;
  PlyScene *scene;
} SketchJob;

static void sketch(gpointer data, GCancellable *job) {
  SketchJob *work = data;
  work->scene = ply_example_sketch_decision(work->example, job);
}

static void free_sketch_job(gpointer data) {
  SketchJob *work = data;
  ply_scenario_free(work->example);
  g_clear_pointer(&work->scene, ply_scene_free);
  g_free(work);
}

static void sketch_next(PlyExampleList *self);

static void on_sketched(gpointer list, gpointer data) {
  PlyExampleList *self = list;
  SketchJob *work = data;
  GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, self->n_sketched++);
  if (work->scene != NULL)
    ply_example_row_set_scene(PLY_EXAMPLE_ROW(row), g_steal_pointer(&work->scene));
  sketch_next(self);
}

static void sketch_next(PlyExampleList *self) {
  static const PlyJobKind kind = {sketch, on_sketched, free_sketch_job, .is_unawaited = TRUE};
  GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, self->n_sketched);
  if (row == NULL || self->sketching != NULL || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  SketchJob *work = g_new0(SketchJob, 1);
  work->example = ply_scenario_copy(example_in(row));
  ply_context_start_job(self, &kind, work, &self->sketching);
}

/* Searching. */

static gboolean is_found(GtkListBoxRow *row, gpointer self) {
  return ply_example_matches(example_in(row),
                             gtk_editable_get_text(PLY_EXAMPLE_LIST(self)->search));
}

static void open_first_found(PlyExampleList *self) {
  GtkListBoxRow *row = NULL;
  for (int i = 0; (row = gtk_list_box_get_row_at_index(self->list, i)) != NULL; i++)
    if (is_found(row, self))
      break;
  if (row != NULL && *gtk_editable_get_text(self->search) != '\0')
    gtk_widget_activate(GTK_WIDGET(row));
}

static void set_heading(GtkListBoxRow *row, GtkListBoxRow *before, gpointer data) {
  const PlyGame *game = ply_scenario_game(example_in(row));
  if (before != NULL && ply_scenario_game(example_in(before)) == game) {
    gtk_list_box_row_set_header(row, NULL);
  } else if (gtk_list_box_row_get_header(row) == NULL) {
    GtkWidget *label = ply_label_new(_(game->label), "heading");
    gtk_widget_add_css_class(label, "dim-label");
    g_object_set(label, "margin-start", 14, "margin-top", 6, "margin-bottom", 4, NULL);
    gtk_list_box_row_set_header(row, label);
  }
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
    if (g_strcmp0(example_in(row)->title, title) == 0)
      break;
  gtk_list_box_select_row(list, ply_session_get_file(session) == NULL ? row : NULL);
}

static void ply_example_list_class_init(PlyExampleListClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "example-list.ui", PlyExampleList, search, list);
  PLY_BIND_CALLBACKS(class, open_first_found);
}

static void ply_example_list_init(PlyExampleList *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (const PlyGame *const *game = ply_catalog_games(); *game != NULL; game++) {
    g_autoptr(GPtrArray) names = list_names(*game);
    for (guint i = 0; i < names->len; i++)
      gtk_list_box_append(self->list, ply_example_row_new(names->pdata[i], load(names->pdata[i])));
  }
  gtk_list_box_set_filter_func(self->list, is_found, self, NULL);
  gtk_list_box_set_header_func(self->list, set_heading, NULL, NULL);
  g_signal_connect_swapped(self->search, "changed", G_CALLBACK(gtk_list_box_invalidate_filter),
                           self->list);
  g_signal_connect_after(self, "map", G_CALLBACK(sketch_next), NULL);
}
