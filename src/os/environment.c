#include "os/environment.h"

#define USUAL_PATH "/usr/local/bin:/usr/bin:/bin"
#define HEAP_PERCENT 60 /* of the limit; a runtime needs the rest for itself */

/* These change what a bot does under `check`, or which version of a language it is run with. */
static const char *const inherited[] = {"PYTHONUNBUFFERED", "PYENV_VERSION", "RUSTUP_TOOLCHAIN"};

static GStrv set(GStrv all, const char *name, const char *value) {
  return g_environ_setenv(all, name, value, TRUE);
}

static char *find_rustup(void) {
  const char *folder = g_getenv("RUSTUP_HOME");
  return folder ? g_strdup(folder) : g_build_filename(g_get_home_dir(), ".rustup", NULL);
}

/* Bubblewrap itself is given the same, since its environment can be read from inside. */
static GStrv start_afresh(const PlyMounts *mounts) {
  GStrv all = set(NULL, "PATH", g_getenv("PATH") ? g_getenv("PATH") : "");
  all = set(set(all, "HOME", PLY_SANDBOX_HOME), "LANG", "C.UTF-8");
  all = set(set(all, "USER", PLY_SANDBOX_USER), "LOGNAME", PLY_SANDBOX_USER);
  for (gsize i = 0; i < G_N_ELEMENTS(inherited); i++)
    if (g_getenv(inherited[i]))
      all = set(all, inherited[i], g_getenv(inherited[i]));
  g_autofree char *rustup = find_rustup();
  return ply_mounts_shows(mounts, rustup) ? set(all, "RUSTUP_HOME", rustup) : all;
}

/* The folders of PATH that are inside, and then the usual ones. */
static GStrv narrow_path(GStrv all, const PlyMounts *mounts) {
  g_auto(GStrv) folders = g_strsplit(g_environ_getenv(all, "PATH"), ":", -1);
  g_autoptr(GString) path = g_string_new(NULL);
  for (char **folder = folders; *folder; folder++)
    if (g_path_is_absolute(*folder) && ply_mounts_shows(mounts, *folder))
      g_string_append_printf(path, "%s:", *folder);
  return set(all, "PATH", g_string_append(path, USUAL_PATH)->str);
}

/* Takes `ours`. The user's own options come last, and so prevail. */
static GStrv add_options(GStrv all, const char *name, char *ours) {
  g_autofree char *both = g_strjoin(" ", ours, g_environ_getenv(all, name), NULL);
  g_free(ours);
  return set(all, name, both);
}

/* Left alone, each sizes its heap and its threads by the machine, and so passes our limits.
 * Java's traces are cut short, or the end of a log would not reach back to the exception. */
static GStrv tell_runtimes(GStrv all, int memory_mib) {
  int heap_mib = memory_mib * HEAP_PERCENT / 100;
  g_autofree char *go_limit = g_strdup_printf("%dMiB", heap_mib);
  all = g_environ_setenv(all, "GOMEMLIMIT", go_limit, FALSE);
  all = g_environ_setenv(all, "GOMAXPROCS", "1", FALSE);
  all = add_options(all, "NODE_OPTIONS", g_strdup_printf("--max-old-space-size=%d", heap_mib));
  return add_options(
      all, "JAVA_TOOL_OPTIONS",
      g_strdup_printf("-XX:MaxRAM=%dm -XX:MaxRAMPercentage=%d -XX:ActiveProcessorCount=1 "
                      "-XX:MaxJavaStackTraceDepth=20",
                      memory_mib, HEAP_PERCENT));
}

static gboolean check_paths(const PlyMounts *mounts, const char *name, const char *value,
                            GError **error) {
  g_auto(GStrv) paths = g_strsplit(value, ":", -1);
  for (char **path = paths; mounts && *path && !g_str_equal(name, "PATH"); path++)
    if (g_path_is_absolute(*path) && g_file_test(*path, G_FILE_TEST_EXISTS) &&
        !ply_mounts_shows(mounts, *path) && !ply_mounts_is_own(*path)) {
      g_autofree char *shown = g_filename_display_name(*path);
      return ply_fail(error,
                      _("The variable %s names %s, which the sandbox hides. Expose it too (Expose "
                        "in the window, or --expose FOLDER)."),
                      name, shown);
    }
  return TRUE;
}

static gboolean add_variable(GStrv *all, const PlyMounts *mounts, const char *given,
                             GError **error) {
  g_auto(GStrv) parts = g_strsplit(given, "=", 2);
  if (!parts[0] || !g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*$", parts[0], G_REGEX_RAW, 0))
    return ply_fail(error, _("“%s” is not a variable. Give NAME=VALUE, or NAME alone."), given);
  const char *value = parts[1] ? parts[1] : g_getenv(parts[0]);
  if (!value)
    return ply_fail(error, _("The variable %s is not set here. Give it a value, as in NAME=VALUE."),
                    given);
  *all = set(*all, parts[0], value);
  return check_paths(mounts, parts[0], value, error);
}

GStrv ply_environment_new(const PlyMounts *mounts, int memory_mib, const char *const *variables,
                          GError **error) {
  g_auto(GStrv) all = mounts ? start_afresh(mounts) : g_get_environ();
  /* No cache is written, and nothing varies from one run or machine to the next. */
  all = set(set(all, "PYTHONDONTWRITEBYTECODE", "1"), "PYTHONHASHSEED", "0");
  all = set(all, "OMP_NUM_THREADS", "1");
  for (; variables && *variables; variables++)
    if (!add_variable(&all, mounts, *variables, error))
      return NULL;
  if (mounts)
    all = narrow_path(all, mounts);
  return tell_runtimes(g_steal_pointer(&all), memory_mib);
}

gboolean ply_is_chosen_version(const char *path) {
  const char *version = g_getenv("PYENV_VERSION");
  return version && *version && !g_str_equal(version, "system") && strstr(path, "/shims/");
}

/* The options that show a program of pyenv, of a virtual environment or of rustup; or NULL. */
static char *find_options(const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *rustup = g_build_filename(folder, "rustup", NULL);
  g_autofree char *parent = g_path_get_dirname(folder);
  g_autofree char *venv = g_build_filename(parent, "pyvenv.cfg", NULL);
  if (g_str_has_suffix(folder, "/shims") || g_file_test(venv, G_FILE_TEST_EXISTS))
    return g_strconcat("--expose ", parent, NULL);
  g_autofree char *toolchains = find_rustup();
  return g_file_test(rustup, G_FILE_TEST_EXISTS)
             ? g_strconcat("--expose ", folder, " --expose ", toolchains, NULL)
             : NULL;
}

gboolean ply_fail_hidden(const char *path, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *options = find_options(path);
  g_autofree char *shown = options ? g_filename_display_name(options) : NULL;
  g_autofree char *message = g_strdup_printf(
      _("The command needs %s, which the sandbox hides. Expose the folder that it is "
        "installed in (Expose in the window, or --expose FOLDER), and any that it links to."),
      name);
  g_autofree char *hint = shown ? g_strdup_printf(_("Here, that is: %s"), shown) : NULL;
  return ply_fail(error, "%s%s%s", message, hint ? " " : "", hint ? hint : "");
}
