#include "bots/transport/program.h"

gboolean ply_program_find(const PlyChildSpec *spec, GError **error) {
  const char *name = spec->words[0], *folder = spec->folder;
  if (folder && !g_file_test(folder, G_FILE_TEST_IS_DIR))
    return ply_fail(error, _("The bot’s folder “%s” does not exist. Choose another."), folder);

  g_autofree char *base = g_canonicalize_filename(folder ? folder : ".", NULL);
  g_autofree char *path = g_canonicalize_filename(name, base);
  gboolean is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
  if (!strchr(name, '/')) {
    g_autofree char *installed = g_find_program_in_path(name);
    if (installed)
      return TRUE;
    if (is_file)
      return ply_fail(error,
                      _("The program “%s” was not found. To run the file of that name, write "
                        "“./%s”, or put its interpreter first."),
                      name, name);
    return ply_fail(error,
                    _("The program “%s” was not found. Check its spelling, install it, or give "
                      "its whole path."),
                    name);
  }
  if (!is_file)
    return ply_fail(error,
                    _("The program “%s” was not found: there is no file %s. Check the path, or "
                      "build the bot first."),
                    name, path);
  if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
    return ply_fail(error,
                    _("“%s” is not executable. Put its interpreter first, as in “python3 bot.py”, "
                      "or run “chmod +x” on it."),
                    name);
  return TRUE;
}

PlyChild *ply_program_start(const PlyChildSpec *spec, PlyWarnFunc warn, GError **error) {
  if (!ply_program_find(spec, error))
    return NULL;
  g_autoptr(GError) cause = NULL;
  PlyChild *child = ply_child_start(spec, &cause);
  if (!child)
    return ply_fail_null(
        error, _("The bot could not be started: %s. Check that its command runs in a terminal."),
        cause->message);
  child->warn = warn;
  child->overstay_warning =
      g_strdup_printf(_("The bot was still running %d seconds after its input closed, so it was "
                        "ended. Save any work sooner, and exit when the input closes."),
                      PLY_KEEPER_EXIT_MS / 1000);
  return child;
}
