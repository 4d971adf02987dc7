#include "os/sandbox.h"

#include "os/environment.h"
#include "os/mounts.h"
#include "os/usage.h"

#include <sys/stat.h>

#define SUBMISSION "/submission"
#define WORK "/tmp/work"
#define ORIGINAL "/original"
#define MAX_INPUTS 200
#define BLOCK_BYTES 4096
#define USERNS_SETTING "kernel.apparmor_restrict_unprivileged_userns"
#define OWN_PROCESSES 2 /* bubblewrap, outside and inside */

struct PlySandbox {
  PlySandboxLimits limits;
  gboolean is_off, keeps_changes;
  int uid;
  PlyMounts mounts;
  PlyScratch *scratch;
  char *passwd; /* a file in there, which gives the user a name and a home */
  GStrv environment;
  GStrv head, mounting; /* the words that every program shares */
};

static void add_number(GStrvBuilder *words, const char *prefix, guint64 number) {
  g_autofree char *word = g_strdup_printf("%s%" G_GUINT64_FORMAT, prefix, number);
  g_strv_builder_add(words, word);
}

static guint64 bytes_of(int mib) {
  return (guint64)mib << 20;
}

static GStrv make_head(const char *bwrap) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_strv_builder_add_many(words, bwrap, "--unshare-all", "--unshare-user", "--disable-userns",
                          "--cap-drop", "ALL", "--new-session", "--die-with-parent", "--hostname",
                          "sandbox", "--proc", "/proc", "--dev", "/dev", NULL);
  /* Locks between processes need a little shared memory. */
  g_strv_builder_add_many(words, "--size", "1048576", "--tmpfs", "/dev/shm", "--symlink", WORK,
                          SUBMISSION, NULL);
  return g_strv_builder_end(words);
}

/* `bytes` is the room in /tmp. */
static void add_mounts(const PlySandbox *sandbox, guint64 bytes, GStrvBuilder *words) {
  g_strv_builder_addv(words, (const char **)sandbox->head);
  g_strv_builder_add(words, "--size");
  add_number(words, "", bytes);
  g_strv_builder_add_many(words, "--tmpfs", "/tmp", "--dir", WORK, NULL);
  g_strv_builder_addv(words, (const char **)sandbox->mounting);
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

/* These are bubblewrap's complaints when its namespace is made, but is given no rights. */
static gboolean is_restricted(const char *reason) {
  return strstr(reason, "RTM_NEWADDR") || strstr(reason, "setting up uid map: Permission denied");
}

static gboolean fail_restricted(const char *reason, GError **error) {
  g_autofree char *folder = ply_find_uninstalled("data/apparmor");
  if (!folder)
    folder = ply_find_beside_program("../share/plyglass/apparmor", "bwrap");
  g_autofree char *profile = g_build_filename(folder ? folder : PLY_APPARMOR_DIR, "bwrap", NULL);
  g_autofree char *quoted = g_shell_quote(profile);
  g_autofree char *remedy = g_strdup_printf(
      "  sudo cp %s /etc/apparmor.d/\n  sudo apparmor_parser -r /etc/apparmor.d/bwrap", quoted);
  return ply_fail(error,
                  _("The sandbox cannot run here: %s\nOn Ubuntu 24.04 and later, the cause is the "
                    "setting %s. These commands give bubblewrap an AppArmor profile that lifts "
                    "it:\n%s\nOr turn the sandbox off (--no-sandbox), which lets every submission "
                    "read and change your files and use the network."),
                  reason, USERNS_SETTING, remedy);
}

static gboolean fail_unavailable(const char *reason, GError **error) {
  g_autofree char *valid = g_utf8_make_valid(reason, -1);
  if (is_restricted(valid))
    return fail_restricted(g_strstrip(valid), error);
  return ply_fail(error,
                  _("The sandbox cannot run here: %s\nInstall bubblewrap 0.8 or later and allow it "
                    "user namespaces. Or turn the sandbox off (--no-sandbox), which lets every "
                    "submission read and change your files and use the network."),
                  g_strstrip(valid));
}

static gboolean check_usable(const PlySandbox *sandbox, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  add_mounts(sandbox, BLOCK_BYTES, builder);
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

static gboolean write_passwd(PlySandbox *sandbox, GError **error) {
  g_autofree char *line = g_strdup_printf(
      PLY_SANDBOX_USER ":x:%u:%u::" PLY_SANDBOX_HOME ":/bin/sh\n", getuid(), getgid());
  if (!(sandbox->scratch = ply_scratch_new(error)))
    return FALSE;
  sandbox->passwd = g_build_filename(sandbox->scratch, "passwd", NULL);
  return g_file_set_contents_full(sandbox->passwd, line, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static gboolean set_up(PlySandbox *sandbox, const PlySandboxSpec *spec, GError **error) {
  g_autofree char *bwrap = g_find_program_in_path("bwrap");
  if (!bwrap)
    return fail_unavailable(_("the program bwrap was not found"), error);
  if (!ply_mounts_init(&sandbox->mounts, spec->exposed, spec->hidden, error))
    return FALSE;
  g_autoptr(GStrvBuilder) mounting = g_strv_builder_new();
  ply_mounts_mount(&sandbox->mounts, mounting);
  sandbox->mounting = g_strv_builder_end(mounting);
  sandbox->head = make_head(bwrap);
  return ply_mounts_shows(&sandbox->mounts, "/etc/passwd") || write_passwd(sandbox, error);
}

PlySandbox *ply_sandbox_new(const PlySandboxSpec *spec, GError **error) {
  g_autoptr(PlySandbox) sandbox = g_new(PlySandbox, 1);
  *sandbox = (PlySandbox){spec->limits, spec->is_off, spec->keeps_changes, spec->uid};
  if (!spec->is_off && !set_up(sandbox, spec, error))
    return NULL;
  sandbox->environment = ply_environment_new(spec->is_off ? NULL : &sandbox->mounts,
                                             spec->limits.memory_mib, spec->variables, error);
  return sandbox->environment && (spec->is_off || check_usable(sandbox, error))
             ? g_steal_pointer(&sandbox)
             : NULL;
}

void ply_sandbox_free(PlySandbox *sandbox) {
  ply_mounts_clear(&sandbox->mounts);
  g_clear_pointer(&sandbox->scratch, ply_scratch_free);
  g_free(sandbox->passwd);
  g_strfreev(sandbox->environment);
  g_strfreev(sandbox->head);
  g_strfreev(sandbox->mounting);
  g_free(sandbox);
}

const char *ply_sandbox_getenv(const PlySandbox *sandbox, const char *name) {
  return g_environ_getenv(sandbox->environment, name);
}

/* Checking a command. */

static char *find_inside(const PlySandbox *sandbox, const char *program) {
  g_auto(GStrv) folders = g_strsplit(ply_sandbox_getenv(sandbox, "PATH"), ":", -1);
  for (char **folder = folders; *folder; folder++) {
    g_autofree char *path = g_build_filename(*folder, program, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) && ply_mounts_shows(&sandbox->mounts, path))
      return g_steal_pointer(&path);
  }
  return NULL;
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
  if (!inside || (outside && !g_str_equal(outside, inside) && ply_is_chosen_version(outside)))
    return ply_fail_hidden(outside, error);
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
      return ply_fail_hidden(*word, error);
  return TRUE;
}

/* Running a program. */

/* Bubblewrap copies an open file to `inside`. */
static void add_input(const char *path, guint32 mode, const char *inside, GPtrArray *inputs,
                      GStrvBuilder *words) {
  g_strv_builder_add_many(words, "--perms", mode & S_IXUSR ? "0755" : "0644", "--file", NULL);
  add_number(words, "", PLY_FIRST_INPUT + inputs->len);
  g_strv_builder_add(words, inside);
  g_ptr_array_add(inputs, g_strdup(path));
}

static void add_entry(const char *folder, const PlyFolderEntry *entry, GPtrArray *inputs,
                      GStrvBuilder *words) {
  g_autofree char *path = g_build_filename(folder, entry->path, NULL);
  g_autofree char *inside = g_build_filename(WORK, entry->path, NULL);
  g_autofree char *target = S_ISLNK(entry->mode) ? g_file_read_link(path, NULL) : NULL;
  if (target)
    g_strv_builder_add_many(words, "--symlink", target, inside, NULL);
  else if (S_ISDIR(entry->mode))
    g_strv_builder_add_many(words, "--dir", inside, NULL);
  else
    add_input(path, entry->mode, inside, inputs, words);
}

/* The copy is made in the sandbox's own memory, so nothing is left to clear up. Bubblewrap makes it
 * at no cost, but takes only so many open files. A larger one takes two more programs. */
static gboolean add_sandbox(const PlySandbox *sandbox, const char *folder, PlyChildSpec *program,
                            GStrvBuilder *words, GError **error) {
  g_autoptr(GArray) entries = ply_folder_walk(folder, &PLY_NO_QUOTA, error);
  if (!entries)
    return FALSE;
  for (guint i = 0; i < entries->len; i++)
    program->file_bytes += g_array_index(entries, PlyFolderEntry, i).size + BLOCK_BYTES;
  add_mounts(sandbox, program->file_bytes, words);
  GPtrArray *inputs = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  if (sandbox->passwd)
    add_input(sandbox->passwd, 0, "/etc/passwd", inputs, words);
  gboolean is_large = !sandbox->keeps_changes && entries->len > MAX_INPUTS;
  if (sandbox->keeps_changes)
    g_strv_builder_add_many(words, "--bind", folder, WORK, NULL);
  else if (is_large)
    ply_mounts_bind(&sandbox->mounts, folder, ORIGINAL, words);
  else
    for (guint i = 0; i < entries->len; i++)
      add_entry(folder, &g_array_index(entries, PlyFolderEntry, i), inputs, words);
  add_tail(sandbox, words);
  if (is_large)
    g_strv_builder_add_many(words, "sh", "-c", "cp -R " ORIGINAL "/. . && exec \"$@\"", "sh", NULL);
  program->inputs = (GStrv)g_ptr_array_free(inputs, FALSE);
  program->is_wrapped = TRUE;
  return TRUE;
}

static gboolean copy_folder(const char *folder, PlyChildSpec *program, GError **error) {
  program->copy = ply_scratch_new(error);
  return program->copy && ply_folder_copy(folder, program->copy, &PLY_NO_QUOTA, error);
}

static gboolean give_file(const char *path, int uid, GError **error) {
  return lchown(path, (uid_t)uid, (gid_t)uid) == 0 ||
         ply_fail(error,
                  _("The submission cannot be run as the user %d, which takes root’s rights: %s"),
                  uid, g_strerror(errno));
}

/* The top comes last, so that the user cannot change the folder meanwhile. */
static gboolean give_folder(const char *folder, int uid, GError **error) {
  g_autoptr(GArray) entries = ply_folder_walk(folder, &PLY_NO_QUOTA, error);
  for (guint i = 0; entries && i < entries->len; i++) {
    g_autofree char *path =
        g_build_filename(folder, g_array_index(entries, PlyFolderEntry, i).path, NULL);
    if (!give_file(path, uid, error))
      return FALSE;
  }
  return entries && give_file(folder, uid, error);
}

/* The folder's own name never reaches the command, so no name can break it. */
gboolean ply_sandbox_wrap(const PlySandbox *sandbox, PlyChildSpec *program, GError **error) {
  g_autoptr(GStrvBuilder) words = g_strv_builder_new();
  g_autofree char *folder = g_canonicalize_filename(program->folder ? program->folder : ".", NULL);
  program->file_bytes = bytes_of(sandbox->limits.scratch_mib);
  if (sandbox->is_off
          ? program->folder && !sandbox->keeps_changes && !copy_folder(folder, program, error)
          : !add_sandbox(sandbox, folder, program, words, error))
    return FALSE;
  program->uid = sandbox->uid;
  if (sandbox->uid && program->folder &&
      !give_folder(program->copy ? program->copy : folder, sandbox->uid, error))
    return FALSE;
  for (char **given = program->words; *given; given++) {
    g_autoptr(GString) word = g_string_new(*given);
    g_string_replace(word, "{}", sandbox->is_off ? "." : SUBMISSION, 0);
    g_strv_builder_add(words, word->str);
  }
  g_strfreev(program->words);
  g_strfreev(program->environment);
  program->words = g_strv_builder_end(words);
  program->environment = g_strdupv(sandbox->environment);
  return TRUE;
}

gboolean ply_sandbox_has_own_user(const PlySandbox *sandbox) {
  return sandbox->uid != 0;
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
