#include "session/course/syllabus.h"

#include "base/variant.h"

#define LESSONS "/org/plyglass/Plyglass/lessons/"

static const PlyCourseUnit units[] = {
    {NC_("unit", "Boards and evaluation"),
     {"01-one-array-read.md", "02-flood-fill.md", "03-voronoi.md"}},
    {NC_("unit", "Search"),
     {"11-frontiers.md", "12-costs.md", "13-heuristics.md", "05-bfs-and-a-star.md"}},
    {NC_("unit", "Planning ahead"),
     {"06-lookahead-tree.md", "07-horizon-and-dead-ends.md", "08-hamiltonian-cycles.md"}},
    {NC_("unit", "Games with opponents"),
     {"04-minimax.md", "14-alpha-beta.md", "15-expectimax.md", "16-mcts.md"}},
    {NC_("unit", "Decisions and learning"), {"17-value-iteration.md", "18-q-learning.md"}},
    {NC_("unit", "Testing agents"),
     {"09-dead-zone.md", "10-from-loss-to-test.md", "19-battlesnake.md"}},
    {NULL},
};

const PlyCourseUnit *ply_syllabus_units(void) {
  return units;
}

GFile *ply_syllabus_file(const char *name) {
  /* TRANSLATORS: the folder of data/lessons that holds your language, or "en" if none does. */
  const char *language = C_("lessons folder", "en");
  g_autofree char *uri = g_strconcat("resource://" LESSONS, language, "/", name, NULL);
  return g_file_new_for_uri(uri);
}

char *ply_syllabus_next(const char *id) {
  gboolean is_past = FALSE;
  for (const PlyCourseUnit *unit = units; unit->title != NULL; unit++)
    for (const char *const *name = unit->lessons; *name != NULL; name++) {
      if (is_past)
        return g_strdup(*name);
      is_past |= g_str_equal(*name, id);
    }
  return NULL;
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
