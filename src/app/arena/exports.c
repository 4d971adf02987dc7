/* Writes the results on show to a file. */
#include "app/arena/arena-private.h"

#include "app/choosers.h"
#include "app/companion.h"
#include "app/recent.h"
#include "core/scenario-io.h"
#include "lab/results-io.h"

typedef struct {
  const char *id, *suffix;
  char *(*format)(const PlyResults *results, char separator); /* NULL for the chart */
  char separator;
} Kind;

typedef struct {
  PlyArenaWindow *window;
  const Kind *kind;
  PlyArena *arena;
  GFile *file;
} Export;

static char *format_json(const PlyResults *results, char separator) {
  g_autoptr(JsonObject) object = ply_results_to_json(results, FALSE);
  g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
  g_autofree char *text = json_to_string(root, TRUE);
  return g_strconcat(text, "\n", NULL);
}

static const Kind kinds[] = {
    {"csv", "csv", ply_results_to_csv, ','},
    {"csv-commas", "csv", ply_results_to_csv, ';'},
    {"games", "csv", ply_results_games_to_csv, ','},
    {"json", "json", format_json},
    {"png", "png"},
    {"svg", "svg"},
    {"pdf", "pdf"},
};

static void free_export(gpointer data) {
  Export *export = data;
  ply_arena_unref(export->arena);
  g_clear_object(&export->file);
  g_free(export);
}

static void write_in_thread(GTask *task, gpointer none, gpointer data, GCancellable *cancellable) {
  const Export *export = data;
  const Kind *kind = export->kind;
  g_autoptr(PlyResults) results = ply_arena_results(export->arena);
  g_autofree char *text = kind->format != NULL ? kind->format(results, kind->separator) : NULL;
  g_autofree char *path = g_file_get_path(export->file);
  GError *error = NULL;
  if (text != NULL ? ply_file_save(export->file, text, strlen(text), &error)
                   : ply_report_write_chart(results, (PlyFigure){0}, path ? path : "", &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void on_written(GObject *window, GAsyncResult *result, gpointer none) {
  const Export *export = g_task_get_task_data(G_TASK(result));
  g_autofree char *name = ply_file_display_name(export->file);
  g_autoptr(GError) error = NULL;
  if (g_task_propagate_boolean(G_TASK(result), &error)) {
    g_autofree char *text = g_strdup_printf(_("Exported to “%s”."), name);
    ply_arena_window_toast(PLY_ARENA_WINDOW(window), text);
    return;
  }
  g_autofree char *sentence = ply_sentence_of(error->message);
  ply_alert(window, _("Could Not Export"), sentence);
}

static void on_chosen(GFile *file, gpointer data) {
  Export *export = data;
  g_set_object(&export->file, file);
  if (file != NULL && ply_companion_owner(export->window) != NULL)
    ply_companion_work(export->window, write_in_thread, on_written, export, free_export, NULL);
  else
    free_export(export);
}

void ply_arena_window_export(GtkWidget *widget, const char *action, GVariant *id) {
  PlyArenaWindow *self = PLY_ARENA_WINDOW(widget);
  const PlyResults *results = ply_results_view_get(self->results);
  for (const Kind *kind = kinds; results != NULL && kind < kinds + G_N_ELEMENTS(kinds); kind++) {
    if (!g_str_equal(kind->id, g_variant_get_string(id, NULL)))
      continue;
    g_autofree char *name =
        g_strdup_printf("%s-%s.%s", results->game->name,
                        results->parameter != NULL ? results->parameter : "arena", kind->suffix);
    Export export = {self, kind, ply_arena_ref(self->arena)};
    ply_choose(self, &(PlyChoosing){PLY_CHOOSE_SAVE, _("Export Results"), name}, on_chosen,
               g_memdup2(&export, sizeof export));
  }
}
