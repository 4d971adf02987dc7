#include "os/sandbox.h"

#include "os/mounts.h"
#include "os/usage.h"

#define SUBMISSION "/submission"
#define WORK "/tmp/work"
#define USUAL_PATH "/usr/local/bin:/usr/bin:/bin"
#define MAX_LINKS 200
#define OWN_PROCESSES 2 /* bubblewrap, outside and inside */

struct PlySandbox {
  PlySandboxLimits limits;
  gboolean is_off;
  PlyMounts mounts;
  char *search_path;
  GStrv environment;
  GStrv head; /* the words that every submission shares */
};

static void add_number(GStrvBuilder *words, const char *prefix, guint64 number) {
  g_autofree char *word = g_strdup_printf("%s%" G_GUINT64_FORMAT, prefix, number);
  g_strv_builder_add(words, word);
}

static guint64 bytes_of(int mib) {
  return (guint64)mib << 20;
}

/* The folders of the user's PATH that are inside, and then the usual ones. */
static char *visible_search_path(const PlyMounts *mounts) {
  g_auto(GStrv) folders = g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "", ":", -1);
  GString *path = g_string_new(NULL);
  for (char **folder = folders; *folder; folder++)
    if (g_path_is_absolute(*folder) && ply_mounts_shows(mounts, *folder))
      g_string_append_printf(path, "%s:", *folder);
  return g_string_free(g_string_append(path, USUAL_PATH), FALSE);
}

/* Bubblewrap itself is given the same, since its environment can be read from inside. */
static GStrv make_environment(const PlySandbox *sandbox) {
  GStrv all = sandbox->is_off ? g_get_environ() : NULL;
  if (!sandbox->is_off) {
    all = g_environ_setenv(all, "PATH", sandbox->search_path, TRUE);
    all = g_environ_setenv(all, "HOME", WORK, TRUE);
    all = g_environ_setenv(all, "LANG", "C.UTF-8", TRUE);
  }
  /* No cache is written, and nothing varies from one run or machine to the next. */
  all = g_environ_setenv(all, "PYTHONDONTWRITEBYTECODE", "1", TRUE);
  all = g_environ_setenv(all, "PYTHONHASHSEED", "0", TRUE);
  return g_environ_setenv(all, "OMP_NUM_THREADS", "1", TRUE);
}

static GStrv make_head(const PlySandbox *sandbox, const char *bwrap) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_strv_builder_add_many(words, bwrap, "--unshare-all", "--unshare-user", "--disable-userns",
                          "--cap-drop", "ALL", "--new-session", "--die-with-parent", "--hostname",
                          "sandbox", "--proc", "/proc", "--dev", "/dev", NULL);
  /* Locks between processes need a little shared memory. */
  g_strv_builder_add_many(words, "--size", "1048576", "--tmpfs", "/dev/shm", "--size", NULL);
  add_number(words, "", bytes_of(sandbox->limits.scratch_mib));
  g_strv_builder_add_many(words, "--tmpfs", "/tmp", "--dir", WORK, NULL);
  ply_mounts_mount(&sandbox->mounts, words);
  return g_strv_builder_end(words);
}

/* These limits hold between two inspections. They are looser than ours, so that an inspection finds
 * the excess first and can name it. They are set inside, so the user's other processes do not
 * count. */
static void add_tail(const PlySandbox *sandbox, GStrvBuilder *words) {
  g_strv_builder_add_many(words, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", WORK,
                          "prlimit", "--core=0", "--nofile=256", NULL);
  add_number(words, "--nproc=", 2 * (guint64)sandbox->limits.n_processes + OWN_PROCESSES);
  add_number(words, "--data=", bytes_of(4 * MAX(sandbox->limits.memory_mib, 256)));
  g_strv_builder_add(words, "--");
}

static gboolean fail_unavailable(const char *reason, GError **error) {
  g_autofree char *valid = g_utf8_make_valid(reason, -1);
  return ply_fail(error,
                  _("The sandbox cannot run here: %s\nInstall bubblewrap 0.8 or later and allow it "
                    "user namespaces. Or turn the sandbox off (--no-sandbox), which lets every "
                    "submission read and change your files and use the network."),
                  g_strstrip(valid));
}

static gboolean check_usable(const PlySandbox *sandbox, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)sandbox->head);
  add_tail(sandbox, builder);
  g_strv_builder_add(builder, "true");
  g_auto(GStrv) words = g_strv_builder_end(builder);
  g_autofree char *complaint = NULL;
  g_autoptr(GError) cause = NULL;
  int status = 0;
  if (g_spawn_sync(NULL, words, sandbox->environment, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL,
                   &complaint, &status, &cause) &&
      g_spawn_check_wait_status(status, &cause))
    return TRUE;
  return fail_unavailable(complaint && *complaint ? complaint : cause->message, error);
}

PlySandbox *ply_sandbox_new(const PlySandboxSpec *spec, GError **error) {
  g_autoptr(PlySandbox) sandbox = g_new0(PlySandbox, 1);
  sandbox->limits = spec->limits;
  sandbox->is_off = spec->is_off;
  if (spec->is_off) {
    sandbox->environment = make_environment(sandbox);
    return g_steal_pointer(&sandbox);
  }
  g_autofree char *bwrap = g_find_program_in_path("bwrap");
  if (!bwrap) {
    fail_unavailable(_("the program bwrap was not found"), error);
    return NULL;
  }
  if (!ply_mounts_init(&sandbox->mounts, spec->exposed, spec->hidden, error))
    return NULL;
  sandbox->search_path = visible_search_path(&sandbox->mounts);
  sandbox->environment = make_environment(sandbox);
  sandbox->head = make_head(sandbox, bwrap);
  return check_usable(sandbox, error) ? g_steal_pointer(&sandbox) : NULL;
}

void ply_sandbox_free(PlySandbox *sandbox) {
  ply_mounts_clear(&sandbox->mounts);
  g_free(sandbox->search_path);
  g_strfreev(sandbox->environment);
  g_strfreev(sandbox->head);
  g_free(sandbox);
}

/* Checking a command. */

static char *find_inside(const PlySandbox *sandbox, const char *program) {
  g_auto(GStrv) folders = g_strsplit(sandbox->search_path, ":", -1);
  for (char **folder = folders; *folder; folder++) {
    g_autofree char *path = g_build_filename(*folder, program, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) && ply_mounts_shows(&sandbox->mounts, path))
      return g_steal_pointer(&path);
  }
  return NULL;
}

static gboolean fail_hidden(const char *path, GError **error) {
  g_autofree char *name = g_filename_display_name(path);
  return ply_fail(
      error,
      _("The command needs %s, which the sandbox hides. Expose the folder that it is "
        "installed in (Expose in the window, or --expose FOLDER), and any that it links to."),
      name);
}

static gboolean check_program(const PlySandbox *sandbox, const char *program, char **notice,
                              GError **error) {
  g_autofree char *outside = g_find_program_in_path(program);
  g_autofree char *inside = sandbox->is_off ? g_strdup(outside) : find_inside(sandbox, program);
  if (!outside && (!inside || g_path_is_absolute(program))) {
    g_autofree char *name = g_filename_display_name(program);
    return ply_fail(error,
                    _("The program “%s” was not found. Check its spelling, install it, or give "
                      "its whole path."),
                    name);
  }
  if (g_path_is_absolute(program))
    return TRUE;
  if (!inside)
    return fail_hidden(outside, error);
  if (outside && !g_str_equal(outside, inside))
    *notice =
        g_strdup_printf(_("The sandbox hides %s, so the submissions run with %s. To change "
                          "that, expose its folder (Expose in the window, or --expose FOLDER)."),
                        outside, inside);
  return TRUE;
}

gboolean ply_sandbox_check_command(const PlySandbox *sandbox, const char *const *words,
                                   char **notice, GError **error) {
  gboolean is_submitted =
      strstr(words[0], "{}") || (strchr(words[0], '/') && !g_path_is_absolute(words[0]));
  if (!is_submitted && !check_program(sandbox, words[0], notice, error))
    return FALSE;
  for (const char *const *word = words; *word && !sandbox->is_off; word++)
    if (g_path_is_absolute(*word) && g_file_test(*word, G_FILE_TEST_IS_REGULAR) &&
        !ply_mounts_shows(&sandbox->mounts, *word))
      return fail_hidden(*word, error);
  return TRUE;
}

/* Running a program. */

/* So that a program finds its own files in the folder where it runs, and can write there too. */
static void link_files(const char *folder, GStrvBuilder *words) {
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  const char *name;
  for (int i = 0; dir && i < MAX_LINKS && (name = g_dir_read_name(dir)); i++) {
    g_autofree char *target = g_build_filename(SUBMISSION, name, NULL);
    g_autofree char *link = g_build_filename(WORK, name, NULL);
    g_strv_builder_add_many(words, "--symlink", target, link, NULL);
  }
}

/* The folder's own name never reaches the command, so no name can break it. */
void ply_sandbox_wrap(const PlySandbox *sandbox, PlyChildSpec *program) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  if (!sandbox->is_off) {
    g_strv_builder_addv(words, (const char **)sandbox->head);
    ply_mounts_bind(&sandbox->mounts, program->folder, SUBMISSION, words);
    link_files(program->folder, words);
    add_tail(sandbox, words);
    program->folder = NULL;
  }
  for (char **given = program->words; *given; given++) {
    g_autoptr(GString) word = g_string_new(*given);
    g_string_replace(word, "{}", sandbox->is_off ? "." : SUBMISSION, 0);
    g_strv_builder_add(words, word->str);
  }
  g_strfreev(program->words);
  g_strfreev(program->environment);
  program->words = g_strv_builder_end(words);
  program->environment = g_strdupv(sandbox->environment);
  program->file_bytes = bytes_of(sandbox->limits.scratch_mib);
}

const PlySandboxLimits *ply_sandbox_limits(const PlySandbox *sandbox) {
  return &sandbox->limits;
}

PlyExcess ply_sandbox_inspect(const PlySandbox *sandbox, int pid) {
  const PlySandboxLimits *limits = &sandbox->limits;
  guint64 max_threads = (guint64)limits->n_processes + (sandbox->is_off ? 0 : OWN_PROCESSES);
  PlyUsage usage = ply_usage_measure(pid, max_threads);
  if (usage.n_threads > max_threads)
    return PLY_EXCESS_PROCESSES;
  return usage.kib << 10 > bytes_of(limits->memory_mib) ? PLY_EXCESS_MEMORY : PLY_EXCESS_NONE;
}
