#include "os/mounts.h"

#include <glob.h>

/* Programs, libraries, and the little of /etc without which they are not found. */
static const char *const system_paths[] = {
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/alternatives",
    "/etc/java*",
    "/etc/mono",
    "/etc/R",
};

static char *resolve(const char *path) {
  char resolved[PATH_MAX];
  return g_strdup(realpath(path, resolved));
}

/* The rest of `path` if it is `folder` or lies under it, and otherwise NULL. */
static const char *beneath(const char *path, const char *folder) {
  if (!g_str_has_prefix(path, folder))
    return NULL;
  const char *rest = path + strlen(folder);
  return *rest == '\0' || *rest == '/' ? rest : NULL;
}

static void hide(PlyMounts *mounts, const char *path) {
  char *real = resolve(path);
  if (real && !g_ptr_array_find_with_equal_func(mounts->hidden, real, g_str_equal, NULL))
    g_ptr_array_add(mounts->hidden, real);
  else
    g_free(real);
}

gboolean ply_mounts_is_own(const char *path) {
  return g_str_equal(path, "/") || g_str_equal(path, "/tmp") || beneath(path, "/proc") ||
         beneath(path, "/dev");
}

static gboolean expose(PlyMounts *mounts, const char *path, GError **error) {
  g_autofree char *real = resolve(path);
  g_autofree char *name = g_filename_display_name(path);
  if (!real)
    return ply_fail(error, _("“%s” cannot be exposed: there is no such file or folder"), name);
  if (ply_mounts_is_own(real) ||
      g_ptr_array_find_with_equal_func(mounts->hidden, real, g_str_equal, NULL))
    return ply_fail(error,
                    _("“%s” must stay hidden from the submissions; expose only the folder that "
                      "they need"),
                    name);
  g_ptr_array_add(mounts->shown, g_canonicalize_filename(path, NULL));
  return TRUE;
}

gboolean ply_mounts_init(PlyMounts *mounts, const char *const *exposed, const char *const *hidden,
                         GError **error) {
  mounts->shown = g_ptr_array_new_with_free_func(g_free);
  mounts->hidden = g_ptr_array_new_with_free_func(g_free);
  for (gsize i = 0; i < G_N_ELEMENTS(system_paths); i++) {
    glob_t found = {0};
    if (glob(system_paths[i], 0, NULL, &found) == 0)
      for (gsize j = 0; j < found.gl_pathc; j++)
        g_ptr_array_add(mounts->shown, g_strdup(found.gl_pathv[j]));
    globfree(&found);
  }
  hide(mounts, g_get_home_dir());
  for (const char *const *path = hidden; path && *path; path++)
    hide(mounts, *path);
  for (const char *const *path = exposed; path && *path; path++)
    if (!expose(mounts, *path, error))
      return FALSE;
  return TRUE;
}

void ply_mounts_clear(PlyMounts *mounts) {
  g_clear_pointer(&mounts->shown, g_ptr_array_unref);
  g_clear_pointer(&mounts->hidden, g_ptr_array_unref);
}

/* The outermost hidden path under `root` that holds `real`, or NULL. */
static const char *find_mask(const PlyMounts *mounts, const char *root, const char *real) {
  const char *mask = NULL;
  for (guint i = 0; i < mounts->hidden->len; i++) {
    const char *hidden = mounts->hidden->pdata[i];
    if (beneath(hidden, root) && beneath(mask ? mask : real, hidden))
      mask = hidden;
  }
  return mask;
}

gboolean ply_mounts_shows(const PlyMounts *mounts, const char *path) {
  g_autofree char *real = resolve(path);
  gboolean has_name = FALSE, has_file = FALSE;
  for (guint i = 0; real && i < mounts->shown->len; i++) {
    g_autofree char *root = resolve(mounts->shown->pdata[i]);
    has_name |= beneath(path, mounts->shown->pdata[i]) != NULL;
    has_file |= root && beneath(real, root) && !find_mask(mounts, root, real);
  }
  return has_name && has_file;
}

void ply_mounts_bind(const PlyMounts *mounts, const char *path, const char *inside,
                     GStrvBuilder *words) {
  g_autofree char *root = resolve(path);
  g_strv_builder_add_many(words, "--ro-bind", root ? root : path, inside, NULL);
  for (guint i = 0; root && i < mounts->hidden->len; i++) {
    const char *hidden = mounts->hidden->pdata[i];
    if (!beneath(hidden, root) || find_mask(mounts, root, hidden) != hidden)
      continue;
    g_autofree char *place = g_strconcat(inside, beneath(hidden, root), NULL);
    /* An exposed path may still be mounted inside a mask, so masks are tiny, not read-only. */
    if (g_file_test(hidden, G_FILE_TEST_IS_DIR))
      g_strv_builder_add_many(words, "--size", "4096", "--perms", "0555", "--tmpfs", place, NULL);
    else
      g_strv_builder_add_many(words, "--ro-bind", "/dev/null", place, NULL);
  }
}

void ply_mounts_mount(const PlyMounts *mounts, GStrvBuilder *words) {
  for (guint i = 0; i < mounts->shown->len; i++) {
    const char *path = mounts->shown->pdata[i];
    g_autofree char *target = g_file_read_link(path, NULL);
    /* Where /bin is a link into /usr, a link is cheaper than a mount. */
    if (target && g_str_has_prefix(target, "usr/") && !strchr(path + 1, '/'))
      g_strv_builder_add_many(words, "--symlink", target, path, NULL);
    else
      ply_mounts_bind(mounts, path, path, words);
  }
}
