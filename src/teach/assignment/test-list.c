#include "teach/assignment/test-list.h"

#include "document/format/scenario-io.h"

static void clear_test(gpointer data) {
  PlyAssignmentTest *test = data;
  g_free(test->name);
  g_bytes_unref(test->bytes);
  ply_scenario_free(test->scenario);
}

GArray *ply_test_list_new(void) {
  return ply_array_new(sizeof(PlyAssignmentTest), clear_test);
}

gboolean ply_test_list_add(GArray *tests, const char *name, GBytes *bytes, const char *source,
                           GError **error) {
  gsize length = g_bytes_get_size(bytes);
  g_autoptr(PlyScenario) scenario =
      ply_scenario_read(length ? g_bytes_get_data(bytes, NULL) : "", length, source, error);
  if (!scenario)
    return FALSE;
  if (scenario->expectations->len > 0) {
    PlyAssignmentTest test = {g_strdup(name), g_bytes_ref(bytes), g_steal_pointer(&scenario)};
    g_array_append_val(tests, test);
  }
  return TRUE;
}

static gboolean load_test(GArray *tests, const char *name, const char *path,
                          GCancellable *cancellable, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *source = g_filename_display_name(path);
  g_autoptr(GBytes) bytes = ply_file_load(file, source, cancellable, error);
  return bytes && ply_test_list_add(tests, name, bytes, source, error);
}

/* Takes `tests`. */
static GArray *require_some(GArray *tests, const char *path, GError **error) {
  if (tests->len > 0)
    return tests;
  g_array_unref(tests);
  g_autofree char *shown = g_filename_display_name(path);
  return ply_fail_null(
      error, _("%s holds no test. A test is a .scenario file with an “expect” line."), shown);
}

GArray *ply_test_list_load(const char *folder, GCancellable *cancellable, GError **error) {
  g_autofree char *shown = g_filename_display_name(folder);
  if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
    return ply_fail_null(error, _("There is no folder of tests at %s."), shown);
  g_autoptr(GPtrArray) paths = ply_scenario_find_files(folder, error);
  g_autoptr(GFile) top = g_file_new_for_path(folder);
  g_autoptr(GArray) tests = ply_test_list_new();
  for (guint i = 0; paths && i < paths->len; i++) {
    g_autoptr(GFile) file = g_file_new_for_path(paths->pdata[i]);
    g_autofree char *name = g_file_get_relative_path(top, file);
    if (!load_test(tests, name, paths->pdata[i], cancellable, error))
      return NULL;
  }
  return paths ? require_some(g_steal_pointer(&tests), folder, error) : NULL;
}

GArray *ply_test_list_load_one(const char *path, GCancellable *cancellable, GError **error) {
  g_autoptr(GArray) tests = ply_test_list_new();
  return load_test(tests, "test.scenario", path, cancellable, error)
             ? require_some(g_steal_pointer(&tests), path, error)
             : NULL;
}

PlyTestTally ply_test_list_tally(const GArray *tests) {
  PlyTestTally tally = {0};
  for (guint i = 0; i < tests->len; i++) {
    const PlyScenario *scenario = ply_test_list_get(tests, i)->scenario;
    *(scenario->is_hidden ? &tally.n_hidden : &tally.n_public) += 1;
    *(scenario->is_hidden ? &tally.hidden_points : &tally.public_points) += scenario->weight;
  }
  return tally;
}

void ply_test_list_add_files(const GArray *tests, gboolean with_hidden, PlyFileSet *files) {
  for (guint i = 0; i < tests->len; i++) {
    const PlyAssignmentTest *test = ply_test_list_get(tests, i);
    if (with_hidden || !test->scenario->is_hidden)
      ply_file_set_add(files, "tests", test->name, g_bytes_ref(test->bytes));
  }
}

char *ply_assignment_test_label(const PlyAssignmentTest *test) {
  return g_utf8_make_valid(test->name, strrchr(test->name, '.') - test->name);
}
