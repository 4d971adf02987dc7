/* plyglass-cli: finds the command, and runs it. */
#include "base/text.h"
#include "bots/bot.h"
#include "cli/command.h"
#include "cli/output.h"
#include "games/registry.h"

/* One line a command, in the order of --help. */
/* clang-format off */
#define COMMANDS(X) \
  X(check) \
  X(explain) \
  X(run) \
  X(render) \
  X(arena) \
  X(blame) \
  X(mistakes) \
  X(hunt) \
  X(new_assignment) \
  X(grade) \
  X(autograder) \
  X(bundle) \
  X(worksheet) \
  X(new_bot) \
  X(diff) \
  X(diagnose) \
  X(serve) \
  X(list)
/* clang-format on */

#define DECLARE(name) extern const PlyCommand ply_##name##_command;
#define ADDRESS(name) &ply_##name##_command,
COMMANDS(DECLARE)
static const PlyCommand *const commands[] = {COMMANDS(ADDRESS)};

static char *overview(void) {
  GString *out = g_string_new(_("Usage: plyglass-cli COMMAND [OPTION…]"));
  g_string_append_printf(out, "\n\n%s\n\n", _("Tests, explains and measures game AIs."));
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    ply_text_table_add(rows, "", commands[i]->name, _(commands[i]->summary), NULL);
  ply_append_table(out, rows, "lll");
  g_string_append_printf(out, "\n%s\n%s",
                         _("“plyglass-cli help COMMAND” gives a command’s options, and --version "
                           "the version."),
                         _("Exit status: 0 if all is well, 1 if a test or a bot failed, 2 for bad "
                           "input or usage."));
  return g_string_free(out, FALSE);
}

static PlyExitStatus run_command(char **argv) {
  const char *names[G_N_ELEMENTS(commands) + 1] = {NULL};
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    names[i] = commands[i]->name;
    if (g_str_equal(names[i], argv[0]))
      return ply_command_run(commands[i], argv);
  }
  g_autoptr(GError) error = NULL;
  g_autofree char *word = g_utf8_make_valid(argv[0], -1);
  ply_fail_unknown(&error, _("there is no command “%s”"), word, names);
  ply_complain(error);
  return PLY_EXIT_BAD_INPUT;
}

static gboolean asks_for_help(const char *word) {
  return g_str_equal(word, "help") || g_str_equal(word, "--help") || g_str_equal(word, "-h");
}

static PlyExitStatus dispatch(char **argv) {
  g_autofree char *help = overview();
  if (!argv[0]) {
    ply_notice("%s", help);
    return PLY_EXIT_BAD_INPUT;
  }
  if (g_str_equal(argv[0], "--version"))
    ply_print_line("plyglass-cli " PLY_VERSION);
  else if (!asks_for_help(argv[0]))
    return run_command(argv);
  else if (argv[1] && !asks_for_help(argv[1]))
    return run_command((char *[]){argv[1], "--help", NULL});
  else
    ply_print_line(help);
  return PLY_EXIT_OK;
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = NULL;
  ply_init_locale();
  ply_games_register();
  ply_bots_register();
  PlyExitStatus status = dispatch(argv + MIN(argc, 1));
  if (ply_print_flush(&error))
    return status;
  ply_complain(error);
  return PLY_EXIT_BAD_INPUT;
}
