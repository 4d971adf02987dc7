/* Nothing is in a sandbox unless it is listed; what is secret is covered even then. */
#include "bots/sandbox/sandbox-private.h"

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

static void hide(PlyMounts *view, const char *path) {
  char *real = resolve(path);
  if (real && !g_ptr_array_find_with_equal_func(view->hidden, real, g_str_equal, NULL))
    g_ptr_array_add(view->hidden, real);
  else
    g_free(real);
}

static gboolean expose(PlyMounts *view, const char *path, GError **error) {
  g_autofree char *real = resolve(path);
  g_autofree char *name = g_filename_display_name(path);
  if (!real)
    return ply_fail(error, _("“%s” cannot be exposed: there is no such file or folder"), name);
  const char *const own[] = {"/", "/tmp", NULL};
  if (g_strv_contains(own, real) || beneath(real, "/proc") || beneath(real, "/dev") ||
      g_ptr_array_find_with_equal_func(view->hidden, real, g_str_equal, NULL))
    return ply_fail(error,
                    _("“%s” must stay hidden from the submissions; expose only the folder that "
                      "they need"),
                    name);
  g_ptr_array_add(view->shown, g_canonicalize_filename(path, NULL));
  return TRUE;
}

gboolean ply_mounts_init(PlyMounts *view, const PlySandboxSpec *spec, GError **error) {
  view->shown = g_ptr_array_new_with_free_func(g_free);
  view->hidden = g_ptr_array_new_with_free_func(g_free);
  for (gsize i = 0; i < G_N_ELEMENTS(system_paths); i++) {
    glob_t found = {0};
    if (glob(system_paths[i], 0, NULL, &found) == 0)
      for (gsize j = 0; j < found.gl_pathc; j++)
        g_ptr_array_add(view->shown, g_strdup(found.gl_pathv[j]));
    globfree(&found);
  }
  hide(view, g_get_home_dir());
  for (const char *const *path = spec->hidden; path && *path; path++)
    hide(view, *path);
  for (const char *const *path = spec->exposed; path && *path; path++)
    if (!expose(view, *path, error))
      return FALSE;
  return TRUE;
}

void ply_mounts_clear(PlyMounts *view) {
  g_clear_pointer(&view->shown, g_ptr_array_unref);
  g_clear_pointer(&view->hidden, g_ptr_array_unref);
}

/* The outermost secret under `root` that holds `real`, or NULL. */
static const char *find_cover(const PlyMounts *view, const char *root, const char *real) {
  const char *cover = NULL;
  for (guint i = 0; i < view->hidden->len; i++) {
    const char *secret = view->hidden->pdata[i];
    if (beneath(secret, root) && beneath(cover ? cover : real, secret))
      cover = secret;
  }
  return cover;
}

gboolean ply_mounts_shows(const PlyMounts *view, const char *path) {
  g_autofree char *real = resolve(path);
  gboolean has_name = FALSE, has_file = FALSE;
  for (guint i = 0; real && i < view->shown->len; i++) {
    g_autofree char *root = resolve(view->shown->pdata[i]);
    has_name |= beneath(path, view->shown->pdata[i]) != NULL;
    has_file |= root && beneath(real, root) && !find_cover(view, root, real);
  }
  return has_name && has_file;
}

void ply_mounts_bind(const PlyMounts *view, const char *path, const char *inside,
                     GStrvBuilder *words) {
  g_autofree char *root = resolve(path);
  g_strv_builder_add_many(words, "--ro-bind", root ? root : path, inside, NULL);
  for (guint i = 0; root && i < view->hidden->len; i++) {
    const char *secret = view->hidden->pdata[i];
    if (!beneath(secret, root) || find_cover(view, root, secret) != secret)
      continue;
    g_autofree char *place = g_strconcat(inside, beneath(secret, root), NULL);
    /* An exposed path may still be mounted inside a cover, so that is tiny, not read-only. */
    if (g_file_test(secret, G_FILE_TEST_IS_DIR))
      g_strv_builder_add_many(words, "--size", "4096", "--perms", "0555", "--tmpfs", place, NULL);
    else
      g_strv_builder_add_many(words, "--ro-bind", "/dev/null", place, NULL);
  }
}

void ply_mounts_mount(const PlyMounts *view, GStrvBuilder *words) {
  for (guint i = 0; i < view->shown->len; i++) {
    const char *path = view->shown->pdata[i];
    g_autofree char *target = g_file_read_link(path, NULL);
    /* Where /bin is a link into /usr, a link is cheaper than a mount. */
    if (target && g_str_has_prefix(target, "usr/") && !strchr(path + 1, '/'))
      g_strv_builder_add_many(words, "--symlink", target, path, NULL);
    else
      ply_mounts_bind(view, path, path, words);
  }
}
