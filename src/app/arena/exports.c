/* Writes the results on show to a file. */
#include "app/arena/arena-private.h"

#include "app/kit/choosers.h"
#include "app/kit/companion.h"
#include "app/kit/recent.h"
#include "app/kit/toast.h"
#include "document/format/scenario-io.h"
#include "lab/arena/results-io.h"
#include "lab/json-out.h"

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
  GError *error;
} Export;

static char *format_json(const PlyResults *results, char separator) {
  g_autoptr(json_object) object = ply_results_to_json(results, FALSE);
  return ply_format_json(object);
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
  g_clear_error(&export->error);
  g_free(export);
}

static void write_in_thread(gpointer data, GCancellable *cancellable) {
  Export *export = data;
  const Kind *kind = export->kind;
  g_autoptr(PlyResults) results = ply_arena_results(export->arena);
  g_autofree char *text = kind->format != NULL ? kind->format(results, kind->separator) : NULL;
  g_autofree char *path = g_file_get_path(export->file);
  if (text != NULL)
    ply_file_save(export->file, text, strlen(text), &export->error);
  else
    ply_summary_write_chart(results, (PlyFigure){0}, path != NULL ? path : "", &export->error);
}

static void on_written(gpointer window, gpointer data) {
  const Export *export = data;
  g_autofree char *name = ply_file_display_name(export->file);
  if (export->error == NULL) {
    g_autofree char *text = g_strdup_printf(_("Exported to “%s”."), name);
    ply_toast_show(&PLY_ARENA_WINDOW(window)->toasts, text, NULL, NULL);
    return;
  }
  g_autofree char *sentence = ply_sentence_of(export->error->message);
  ply_alert(window, _("Could Not Export"), sentence);
}

static void on_chosen(GFile *file, gpointer data) {
  static const PlyJobKind kind = {write_in_thread, on_written, free_export};
  Export *export = data;
  g_set_object(&export->file, file);
  if (file != NULL)
    ply_job_start(ply_session_get_jobs(ply_context_of_companion(export->window)->session), &kind,
                  export->window, export, NULL);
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
