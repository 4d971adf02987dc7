/* The results of `check` as text, TAP, JUnit XML, JSON and Gradescope's results. */
#include "cli/commands/check/results.h"
#include "cli/output.h"
#include "teach/gradescope/results.h"

/* In the order in which they are reported. */
static const PlyCheckStatus counted[] = {PLY_CHECK_PASSED, PLY_CHECK_FAILED, PLY_CHECK_SKIPPED,
                                         PLY_CHECK_ERROR};

static char *full_name(const PlyTestResult *test) {
  char *name =
      test->title ? g_strdup_printf("%s (%s)", test->path, test->title) : g_strdup(test->path);
  return g_strdelimit(name, "\n", ' ');
}

/* A broken or skipped file has had its line on standard error. */
static void print_text(const PlyTestResult *test, guint number) {
  if (test->status > PLY_CHECK_FAILED)
    return;
  gboolean passed = test->status == PLY_CHECK_PASSED;
  g_autofree char *name = full_name(test);
  g_autoptr(GString) out = g_string_new(NULL);
  g_string_printf(out, "%s  %s\n", passed ? C_("test", "PASS") : C_("test", "FAIL"), name);
  if (test->details)
    ply_append_indented(out, "    ", test->details);
  ply_print("%s%s", out->str, passed ? "" : "\n");
}

static void print_text_end(const PlyTestResults *results) {
  const guint *counts = results->counts;
  const char *const formats[] = {
      ngettext("%u passed", "%u passed", counts[PLY_CHECK_PASSED]),
      ngettext("%u failed", "%u failed", counts[PLY_CHECK_FAILED]),
      ngettext("%u skipped", "%u skipped", counts[PLY_CHECK_SKIPPED]),
      ngettext("%u could not be run", "%u could not be run", counts[PLY_CHECK_ERROR]),
  };
  if (counts[PLY_CHECK_PASSED] + counts[PLY_CHECK_FAILED] == 0)
    return;
  g_autoptr(GString) out = g_string_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(counted); i++)
    if (counted[i] <= PLY_CHECK_FAILED || counts[counted[i]] > 0)
      g_string_append_printf(g_string_append(out, i > 0 ? ", " : ""), formats[i],
                             counts[counted[i]]);
  ply_print_line(out->str);
}

static void print_tap(const PlyTestResult *test, guint number) {
  g_autofree char *name = full_name(test);
  g_autoptr(GString) out = g_string_new(name);
  /* A # begins a directive, and "# TODO" would hide a failure. Meson 1.0 knows no escape for it, so
   * the full-width sign stands in. */
  g_string_replace(out, "\\", "\\\\", 0);
  g_string_replace(out, "#", "＃", 0);
  gboolean is_ok = test->status == PLY_CHECK_PASSED || test->status == PLY_CHECK_SKIPPED;
  if (test->status == PLY_CHECK_SKIPPED)
    g_string_append_printf(out, " # SKIP %s", test->message);
  g_string_append_c(out, '\n');
  if (test->details || !is_ok)
    ply_append_indented(out, "# ", test->details ? test->details : test->message);
  ply_print("%s %u - %s", is_ok ? "ok" : "not ok", number, out->str);
}

static void print_tap_end(const PlyTestResults *results) {
  ply_print("1..%u\n", results->tests->len);
}

/* XML 1.0 cannot hold control characters, even escaped. */
static char *xml_text(const char *text) {
  g_autofree char *printable = ply_printable(text ? text : "");
  return g_markup_escape_text(printable, -1);
}

static void print_junit_case(const PlyTestResult *test) {
  static const char *const elements[] = {NULL, "failure", "error", "skipped"};
  g_autofree char *name = xml_text(test->title ? test->title : test->path);
  g_autofree char *path = xml_text(test->path);
  g_autofree char *message = xml_text(test->message);
  g_autofree char *details = xml_text(test->details);
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  ply_print("    <testcase name=\"%s\" classname=\"%s\" time=\"%s\">\n", name, path,
            g_ascii_formatd(seconds, sizeof seconds, "%.3f", test->seconds));
  const char *element = elements[test->status];
  if (element)
    ply_print("      <%s message=\"%s\">%s</%s>\n", element, message, details, element);
  else if (*details)
    ply_print("      <system-out>%s</system-out>\n", details);
  ply_print_line("    </testcase>");
}

static void print_junit_end(const PlyTestResults *results) {
  const guint *counts = results->counts;
  g_autofree char *totals =
      g_strdup_printf("name=\"plyglass\" tests=\"%u\" failures=\"%u\" errors=\"%u\"",
                      results->tests->len, counts[PLY_CHECK_FAILED], counts[PLY_CHECK_ERROR]);
  ply_print("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n", totals);
  ply_print("  <testsuite %s skipped=\"%u\">\n", totals, counts[PLY_CHECK_SKIPPED]);
  for (guint i = 0; i < results->tests->len; i++)
    print_junit_case(&g_array_index(results->tests, PlyTestResult, i));
  ply_print_line("  </testsuite>\n</testsuites>");
}

static void print_json_end(const PlyTestResults *results) {
  static const char *const statuses[] = {"passed", "failed", "broken", "skipped"};
  g_autoptr(json_object) root = json_object_new_object();
  for (gsize i = 0; i < G_N_ELEMENTS(counted); i++)
    ply_json_set_number(root, statuses[counted[i]], results->counts[counted[i]]);
  json_object *tests = ply_json_add_array(root, "tests");
  for (guint i = 0; i < results->tests->len; i++) {
    const PlyTestResult *test = &g_array_index(results->tests, PlyTestResult, i);
    json_object *object = ply_json_add_object(tests);
    ply_json_set_text(object, "file", test->path);
    ply_json_set_text(object, "title", test->title);
    ply_json_set_text(object, "status", statuses[test->status]);
    ply_json_set_boolean(object, "rests_on_tie", test->rests_on_tie);
    ply_json_set_number(object, "weight", test->weight);
    ply_json_set_boolean(object, "hidden", test->is_hidden);
    ply_json_set_text(object, "cause", test->cause);
    ply_json_set_text(object, "mistake", test->mistake);
    ply_json_set_text(object, "message", test->message);
    ply_json_set_text(object, "details", test->details);
  }
  ply_print_json(root);
}

static void print_gradescope_end(const PlyTestResults *results) {
  g_auto(PlyGradescopeResults) report = ply_gradescope_results_start(NULL, PLY_REVEAL_PUBLISHED);
  for (guint i = 0; i < results->tests->len; i++) {
    const PlyTestResult *test = &g_array_index(results->tests, PlyTestResult, i);
    PlyGradescopeTest entry = {test->title ? test->title : test->path,
                               test->weight,
                               test->is_hidden,
                               test->status == PLY_CHECK_PASSED,
                               test->cause,
                               test->details ? test->details : test->message};
    if (test->status != PLY_CHECK_SKIPPED)
      ply_gradescope_results_add(&report, &entry);
  }
  ply_print_json(report.root);
}

const char *const ply_test_format_names[] = {"text", "tap", "junit", "json", "gradescope", NULL};
const PlyTestFormat ply_test_formats[] = {
    {print_text, print_text_end}, {print_tap, print_tap_end},   {NULL, print_junit_end},
    {NULL, print_json_end},       {NULL, print_gradescope_end},
};
