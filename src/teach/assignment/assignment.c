#include "teach/assignment/assignment.h"

#include "base/file.h"
#include "base/text.h"
#include "bots/starter.h"
#include "teach/assignment/checker.h"
#include "teach/assignment/handout.h"
#include "teach/assignment/shipped.h"
#include "teach/assignment/starter-folder.h"
#include "teach/lesson/text/markdown.h"

#define HANDOUT "handout.md"
#define HANDOUT_PAGE "handout.html"

/* What the students' zip is made from. */
typedef struct {
  PlyTranslation *translation;
  GArray *tests;
  char *handout;
  PlyFileSet *starter;
} Assignment;

static void clear_assignment(Assignment *assignment) {
  g_clear_pointer(&assignment->translation, ply_translation_free);
  g_clear_pointer(&assignment->tests, g_array_unref);
  g_free(assignment->handout);
  g_clear_pointer(&assignment->starter, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assignment, clear_assignment)

static const PlyGame *game_of(const GArray *tests) {
  return ply_scenario_game(ply_test_list_get(tests, 0)->scenario);
}

/* The list. */

static void clear_ready(gpointer data) {
  PlyReadyAssignment *ready = data;
  g_free(ready->name);
  g_free(ready->title);
}

GArray *ply_assignments_list(void) {
  GArray *list = ply_array_new(sizeof(PlyReadyAssignment), clear_ready);
  g_autoptr(PlyTranslation) english = ply_translation_open(ply_assignment_languages[0], NULL);
  g_auto(GStrv) names = ply_shipped_names();
  for (char **name = names; *name; name++) {
    g_autoptr(GArray) tests = ply_shipped_tests(*name, english);
    PlyReadyAssignment ready = {g_strdup(*name),
                                ply_shipped_title(*name, ply_assignment_default_language()),
                                game_of(tests), ply_test_list_tally(tests)};
    g_array_append_val(list, ready);
  }
  return list;
}

char *ply_test_tally_describe(const PlyTestTally *tally) {
  return g_strdup_printf(_("Public tests: %d. Hidden tests: %d. Points: %g."), tally->n_public,
                         tally->n_hidden, tally->public_points + tally->hidden_points);
}

/* What is made from an assignment's files. */

static GBytes *make_zip(const Assignment *assignment, PlyFileSet *handouts, const char *folder,
                        GError **error) {
  g_autoptr(PlyFileSet) files = ply_file_set_new();
  g_autofree char *whole = g_canonicalize_filename(folder, NULL);
  g_autofree char *top = g_filename_display_basename(whole);
  for (const PlyLanguage *language = ply_languages; language->name; language++)
    ply_file_set_add(files, "", language->kit, ply_language_load_kit(language));
  ply_file_set_merge(files, "", assignment->starter);
  ply_file_set_merge(files, "", handouts);
  ply_test_list_add_files(assignment->tests, FALSE, files);
  ply_checker_add_files(assignment->tests, assignment->translation, files);
  return ply_file_set_zip(files, top, error);
}

/* The handout with its table of points, its page, and the zip. */
static PlyFileSet *derive(const Assignment *assignment, const char *folder, GError **error) {
  g_autoptr(PlyFileSet) files = ply_file_set_new();
  char *handout =
      ply_handout_update(assignment->handout, assignment->tests, assignment->translation);
  ply_file_set_add_text(files, "", HANDOUT, handout);
  ply_file_set_add_text(files, "", HANDOUT_PAGE,
                        ply_handout_to_html(handout, assignment->translation->language));
  GBytes *zip = make_zip(assignment, files, folder, error);
  if (!zip)
    return NULL;
  ply_file_set_add(files, "", PLY_STUDENT_ZIP, zip);
  return g_steal_pointer(&files);
}

/* A new one. */

static GArray *find_tests(const PlyAssignmentPlan *plan, const PlyTranslation *translation,
                          GCancellable *cancellable, GError **error) {
  if (plan->tests)
    return ply_test_list_load(plan->tests, cancellable, error);
  g_auto(GStrv) names = ply_shipped_names();
  if (g_strv_contains((const char **)names, plan->name))
    return ply_shipped_tests(plan->name, translation);
  ply_fail_unknown(error, _("there is no assignment “%s”"), plan->name, (const char **)names);
  return NULL;
}

static gboolean has_tests_in_place(const PlyAssignmentPlan *plan) {
  g_autoptr(GFile) place = g_file_new_build_filename(plan->folder, "tests", NULL);
  g_autoptr(GFile) given = plan->tests ? g_file_new_for_path(plan->tests) : NULL;
  return given && g_file_equal(given, place);
}

static gboolean create(const PlyAssignmentPlan *plan, Assignment *assignment,
                       GCancellable *cancellable, GError **error) {
  if (!(assignment->translation = ply_translation_open(plan->language, error)) ||
      !(assignment->tests = find_tests(plan, assignment->translation, cancellable, error)))
    return FALSE;
  const char *name = plan->tests ? PLY_OWN_ASSIGNMENT : plan->name;
  const char *language = assignment->translation->language;
  g_autoptr(PlyFileSet) solution = ply_file_set_new();
  assignment->starter = ply_file_set_new();
  assignment->handout = ply_shipped_handout(name, game_of(assignment->tests), language);
  ply_shipped_add_bots(name, game_of(assignment->tests), language, assignment->starter, solution);
  g_autoptr(PlyFileSet) files = derive(assignment, plan->folder, error);
  if (!files || g_cancellable_set_error_if_cancelled(cancellable, error))
    return FALSE;
  ply_file_set_merge(files, "starter", assignment->starter);
  ply_file_set_merge(files, "solution", solution);
  if (!has_tests_in_place(plan))
    ply_test_list_add_files(assignment->tests, TRUE, files);
  return ply_file_set_write(files, plan->folder, error);
}

/* One that has been edited. */

static char *load_handout(const char *folder, GCancellable *cancellable, GError **error) {
  g_autoptr(GFile) file = g_file_new_build_filename(folder, HANDOUT, NULL);
  g_autofree char *shown = g_filename_display_name(folder);
  if (!g_file_query_exists(file, NULL))
    return ply_fail_null(error, _("%s is not an assignment, since it has no handout.md."), shown);
  g_autoptr(GBytes) bytes = ply_file_load(file, HANDOUT, cancellable, error);
  if (!bytes)
    return NULL;
  gsize length = g_bytes_get_size(bytes);
  g_autofree char *text =
      ply_text_decode(length ? g_bytes_get_data(bytes, NULL) : "", length, HANDOUT, NULL, error);
  if (!text) {
    g_prefix_error(error, "%s: ", HANDOUT);
    return NULL;
  }
  int line = ply_markdown_find_vast_table(text);
  if (line > 0)
    return ply_fail_null(error, _("%s:%d: this table has too many cells"), HANDOUT, line);
  return g_steal_pointer(&text);
}

static gboolean save(PlyFileSet *files, const char *folder, const char *name, GError **error) {
  g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
  GBytes *bytes = g_hash_table_lookup(files, name);
  return ply_file_save(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static gboolean pack(const PlyAssignmentPlan *plan, Assignment *assignment,
                     GCancellable *cancellable, GError **error) {
  g_autofree char *tests = g_build_filename(plan->folder, "tests", NULL);
  if (!(assignment->handout = load_handout(plan->folder, cancellable, error)) ||
      !(assignment->tests = ply_test_list_load(tests, cancellable, error)) ||
      !(assignment->starter = ply_starter_folder_load(plan->folder, cancellable, error)))
    return FALSE;
  g_autofree char *language = ply_handout_find_language(assignment->handout);
  assignment->translation = ply_translation_open(plan->language ? plan->language : language, error);
  g_autoptr(PlyFileSet) files =
      assignment->translation ? derive(assignment, plan->folder, error) : NULL;
  if (!files)
    return FALSE;
  const char *handout = g_bytes_get_data(g_hash_table_lookup(files, HANDOUT), NULL);
  gboolean is_current = !language || g_str_equal(handout, assignment->handout);
  return save(files, plan->folder, PLY_STUDENT_ZIP, error) &&
         save(files, plan->folder, HANDOUT_PAGE, error) &&
         (is_current || save(files, plan->folder, HANDOUT, error));
}

/* Either. */

static char *describe(const GArray *tests, const char *folder) {
  PlyTestTally tally = ply_test_list_tally(tests);
  int n_beyond = 0;
  for (guint i = 0; i < tests->len; i++) {
    const PlyScenario *test = ply_test_list_get(tests, i)->scenario;
    n_beyond += !test->is_hidden && !ply_checker_can_run(test);
  }
  g_autofree char *zip = g_build_filename(folder, PLY_STUDENT_ZIP, NULL);
  g_autofree char *shown = g_filename_display_name(zip);
  g_autofree char *counts = ply_test_tally_describe(&tally);
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("Give your students %s."), shown);
  g_string_append_printf(text, "\n\n%s", counts);
  if (tally.n_hidden == 0)
    ply_append_sentence(text, _("To keep a test from them, add “hidden: yes” to it."));
  if (n_beyond > 0)
    ply_append_sentence(text,
                        ngettext("Their checker cannot run %d public test, which needs Plyglass.",
                                 "Their checker cannot run %d public tests, which need Plyglass.",
                                 n_beyond),
                        n_beyond);
  return g_string_free(text, FALSE);
}

char *ply_assignment_write(const PlyAssignmentPlan *plan, GCancellable *cancellable,
                           GError **error) {
  g_auto(Assignment) assignment = {0};
  if (!(plan->name || plan->tests ? create : pack)(plan, &assignment, cancellable, error))
    return NULL;
  return describe(assignment.tests, plan->folder);
}

void ply_assignment_plan_clear(PlyAssignmentPlan *plan) {
  g_free(plan->folder);
  g_free(plan->name);
  g_free(plan->tests);
}
