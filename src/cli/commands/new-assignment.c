/* plyglass-cli new-assignment: writes an assignment, or makes its students' zip again. */
#include "cli/command.h"
#include "cli/output.h"
#include "teach/assignment/assignment.h"

static void print_list(void) {
  g_autoptr(GArray) list = ply_assignments_list();
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  g_autoptr(GString) out = g_string_new(NULL);
  for (guint i = 0; i < list->len; i++) {
    const PlyReadyAssignment *ready = &g_array_index(list, PlyReadyAssignment, i);
    ply_text_table_add(rows, ready->name, ready->title, NULL);
  }
  ply_append_table(out, rows, "ll");
  ply_print("%s\n%s\n", out->str, _("To write one: plyglass-cli new-assignment NAME FOLDER"));
}

static void print_next_steps(const PlyAssignmentPlan *plan) {
  const char *advice =
      plan->tests
          ? _("Write your task in handout.md and your answer in solution/bot.py. Then try the "
              "solution, and make the zip again:")
          : _("The handout is handout.md. To try the solution, and to make the zip again after "
              "any change:");
  ply_print("\n%s\n\n", advice);
  ply_print_cd(plan->folder);
  ply_print_line("  plyglass-cli check tests --bot 'python3 solution/bot.py'\n"
                 "  plyglass-cli new-assignment --pack .");
}

static gboolean new_assignment(PlyCall *call, GError **error) {
  char *tests = NULL, *language = NULL;
  gboolean packs = FALSE;
  const GOptionEntry entries[] = {
      PLY_OPTION("from", 0, &tests, N_("Make one from your own folder of tests"), N_("TESTS")),
      PLY_OPTION_FLAG("pack", &packs, N_("Make the students’ zip again, after a change")),
      PLY_OPTION("language", 'l', &language, N_("The language of its text (default: yours)"),
                 "en|fr"),
      {NULL}};
  ply_call_add_options(call, entries);
  if (!ply_call_parse(call, 0, 2, error))
    return FALSE;
  gboolean is_ready = !tests && !packs;
  if (is_ready && call->n_arguments == 0) {
    print_list();
    return TRUE;
  }
  if ((tests && packs) || call->n_arguments != (is_ready ? 2 : 1))
    return ply_fail(error, "%s",
                    _("Give one of these: NAME FOLDER, --from TESTS FOLDER, or --pack FOLDER."));
  char *folder = call->arguments[call->n_arguments - 1];
  g_autofree char *name = is_ready ? ply_option_text(call->arguments[0]) : NULL;
  g_autofree char *code = language ? ply_option_text(language) : NULL;
  PlyAssignmentPlan plan = {*folder ? folder : ".", name, tests, code};
  g_autofree char *summary = ply_assignment_write(&plan, ply_call_cancellable(call), error);
  if (!summary)
    return FALSE;
  ply_print_line(summary);
  if (!packs)
    print_next_steps(&plan);
  return TRUE;
}

const PlyCommand ply_new_assignment_command = {
    .name = "new-assignment",
    .arguments = N_("[NAME] [FOLDER]"),
    .summary = N_("Write an assignment, with its tests and a zip for students"),
    .examples = "plyglass-cli new-assignment\n"
                "plyglass-cli new-assignment NAME week-3 --language fr\n"
                "plyglass-cli new-assignment --from my-tests week-4\n"
                "plyglass-cli new-assignment --pack week-4",
    .run = new_assignment,
};
