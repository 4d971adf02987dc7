#include "app/arena/exports.h"

#include "app/kit/choosers.h"
#include "base/file.h"
#include "lab/arena/results-io.h"
#include "lab/arena/summary.h"

typedef struct {
  const char *id, *suffix;
  char *(*format)(const PlyResults *results, char separator); /* NULL for the chart */
  char separator;
} ResultsFormat;

typedef struct {
  GtkWindow *window;
  PlyToasts *toasts;
  const ResultsFormat *kind;
  PlyArena *arena;
  GFile *file;
  GError *error;
} ResultsExport;

static char *format_json(const PlyResults *results, char separator) {
  g_autoptr(json_object) object = ply_results_to_json(results, FALSE);
  return ply_format_json(object);
}

static const ResultsFormat kinds[] = {
    {"csv", "csv", ply_results_to_csv, ','},
    {"csv-commas", "csv", ply_results_to_csv, ';'},
    {"games", "csv", ply_results_games_to_csv, ','},
    {"json", "json", format_json},
    {"png", "png"},
    {"svg", "svg"},
    {"pdf", "pdf"},
};

static void free_export(gpointer data) {
  ResultsExport *export = data;
  ply_arena_unref(export->arena);
  g_clear_object(&export->file);
  g_clear_error(&export->error);
  g_free(export);
}

static void write_in_thread(gpointer data, GCancellable *cancellable) {
  ResultsExport *export = data;
  const ResultsFormat *kind = export->kind;
  g_autoptr(PlyResults) results = ply_arena_results(export->arena);
  g_autofree char *text = kind->format != NULL ? kind->format(results, kind->separator) : NULL;
  g_autofree char *path = g_file_get_path(export->file);
  if (text != NULL)
    ply_file_save(export->file, text, strlen(text), &export->error);
  else
    ply_summary_write_chart(results, (PlyFigure){0}, path != NULL ? path : "", &export->error);
}

static void on_written(gpointer window, gpointer data) {
  const ResultsExport *export = data;
  g_autofree char *name = ply_file_display_name(export->file);
  if (export->error == NULL) {
    g_autofree char *text = g_strdup_printf(_("Exported to “%s”."), name);
    ply_toast_show(export->toasts, text, NULL, NULL);
    return;
  }
  g_autofree char *sentence = ply_sentence_of(export->error->message);
  ply_alert(window, _("Could Not Export"), sentence);
}

static void on_chosen(GFile *file, gpointer data) {
  static const PlyJobKind kind = {write_in_thread, on_written, free_export};
  ResultsExport *export = data;
  g_set_object(&export->file, file);
  if (file != NULL)
    ply_context_start_job(export->window, &kind, export, NULL);
  else
    free_export(export);
}

void ply_arena_export(GtkWindow *window, PlyToasts *toasts, PlyArena *arena,
                      const PlyResults *shown, const char *id) {
  for (const ResultsFormat *kind = kinds; kind < kinds + G_N_ELEMENTS(kinds); kind++) {
    if (!g_str_equal(kind->id, id))
      continue;
    g_autofree char *name =
        g_strdup_printf("%s-%s.%s", shown->game->name,
                        shown->parameter != NULL ? shown->parameter : "arena", kind->suffix);
    ResultsExport export = {window, toasts, kind, ply_arena_ref(arena)};
    ply_choose(window, &(PlyChoosing){PLY_CHOOSE_SAVE, _("Export Results"), name}, on_chosen,
               g_memdup2(&export, sizeof export));
  }
}
