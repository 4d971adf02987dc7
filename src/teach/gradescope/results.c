#include "teach/gradescope/results.h"

const char *const ply_reveal_names[] = {"published", "due", "at-once", "never", NULL};
static const char *const visibilities[] = {"after_published", "after_due_date", "visible",
                                           "hidden"};

/* Gradescope never reads this format as markup. */
static void set_output(json_object *object, const char *output) {
  ply_json_set_text(object, "output", output);
  ply_json_set_text(object, "output_format", "text");
}

PlyGradescopeResults ply_gradescope_results_start(const char *output, PlyReveal reveal) {
  json_object *root = json_object_new_object();
  ply_json_set_number(root, "score", 0);
  if (output && *output)
    set_output(root, output);
  ply_json_add_array(root, "tests");
  return (PlyGradescopeResults){root, reveal};
}

static void tell_more(json_object *entry, const PlyGradescopeTest *test) {
  g_autoptr(GString) output = g_string_new(NULL);
  if (test->cause && *test->cause) {
    g_string_printf(output, _("Mistake: %s"), test->cause);
    g_string_append(output, "\n\n");
  }
  g_string_append(output, test->output ? test->output : "");
  if (output->len > 0)
    set_output(entry, output->str);
}

void ply_gradescope_results_add(PlyGradescopeResults *results, const PlyGradescopeTest *test) {
  json_object *root = results->root, *entry = ply_json_add_object(ply_json_member(root, "tests"));
  double score = test->passed ? test->weight : 0;
  g_autofree char *name = test->is_hidden
                              ? g_strdup_printf(_("Hidden test %u"), ++results->n_hidden)
                              : g_strdup(test->name);
  ply_json_set_text(entry, "name", name);
  ply_json_set_number(entry, "score", score);
  ply_json_set_number(entry, "max_score", test->weight);
  ply_json_set_text(entry, "status", test->passed ? "passed" : "failed");
  ply_json_set_text(entry, "visibility",
                    test->is_hidden ? visibilities[results->reveal] : "visible");
  if (!test->is_hidden)
    tell_more(entry, test);
  ply_json_set_number(root, "score", ply_json_number(ply_json_member(root, "score")) + score);
}
