#include "session/course/syllabus.h"

#include "base/variant.h"

#define LESSONS "/org/plyglass/Plyglass/lessons/"

static int compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *ply_syllabus_list(void) {
  g_autofree char **files = g_resources_enumerate_children(LESSONS "en", 0, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (char **file = files; *file != NULL; file++)
    g_ptr_array_add(names, *file);
  g_ptr_array_sort(names, compare_names);
  return names;
}

GFile *ply_syllabus_file(const char *name) {
  /* TRANSLATORS: the folder of data/lessons that holds your language, or "en" if none does. */
  const char *language = C_("lessons folder", "en");
  g_autofree char *uri = g_strconcat("resource://" LESSONS, language, "/", name, NULL);
  return g_file_new_for_uri(uri);
}

char *ply_syllabus_next(const char *id) {
  g_autoptr(GPtrArray) names = ply_syllabus_list();
  guint index = 0;
  if (!g_ptr_array_find_with_equal_func(names, id, g_str_equal, &index) || index + 1 == names->len)
    return NULL;
  return g_strdup(names->pdata[index + 1]);
}

char *ply_lesson_id_of(GFile *file) {
  return g_file_has_uri_scheme(file, "resource") ? g_file_get_basename(file) : g_file_get_uri(file);
}

PlyLessonProgress ply_lesson_progress_get(GSettings *settings, const char *id) {
  g_autoptr(GVariant) all = g_settings_get_value(settings, PLY_PROGRESS_KEY);
  PlyLessonProgress progress = {0};
  g_variant_lookup(all, id, "(ub)", &progress.step, &progress.is_done);
  return progress;
}

void ply_lesson_progress_set(GSettings *settings, const char *id, PlyLessonProgress progress) {
  g_autoptr(GVariant) all = g_settings_get_value(settings, PLY_PROGRESS_KEY);
  GVariant *entry = g_variant_new("(ub)", progress.step, progress.is_done);
  g_settings_set_value(settings, PLY_PROGRESS_KEY, ply_variant_with_entry(all, id, entry));
}
