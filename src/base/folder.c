#include "base/folder.h"

#include "base/text.h"

#include <glib/gstdio.h>

gboolean ply_quota_spend(PlyQuota *quota, int n_entries, guint64 bytes, int depth, GError **error) {
  guint64 most = (guint64)quota->mib << 20;
  quota->entries_used += n_entries;
  quota->bytes_used += MIN(bytes, most + 1);
  if (quota->bytes_used > most)
    return ply_fail_as(error, PLY_ERROR_LIMIT, _("it holds more than the limit of %d MiB"),
                       quota->mib);
  if (quota->entries_used > quota->n_entries)
    return ply_fail_as(error, PLY_ERROR_LIMIT, _("it holds more than the limit of %d files"),
                       quota->n_entries);
  return depth <= quota->depth ||
         ply_fail_as(error, PLY_ERROR_LIMIT, _("its folders go deeper than the limit of %d"),
                     quota->depth);
}

GPtrArray *ply_folder_list(const char *folder, GError **error) {
  g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
  if (!dir)
    return NULL;
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; (name = g_dir_read_name(dir));)
    g_ptr_array_add(names, g_strdup(name));
  g_ptr_array_sort(names, ply_text_compare);
  return names;
}

static void clear_entry(gpointer entry) {
  g_free(((PlyFolderEntry *)entry)->path);
}

static gboolean walk(const char *top, const char *within, int depth, PlyQuota *quota,
                     GArray *entries, GError **error) {
  g_autofree char *folder = g_build_filename(top, within, NULL);
  g_autoptr(GPtrArray) names = ply_folder_list(folder, error);
  for (guint i = 0; names && i < names->len; i++) {
    const char *name = names->pdata[i];
    g_autofree char *whole = g_build_filename(folder, name, NULL);
    GStatBuf status;
    if (g_str_equal(name, ".git") || g_lstat(whole, &status) != 0 ||
        !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode) || S_ISLNK(status.st_mode)))
      continue;
    char *path = g_build_filename(within, name, NULL);
    PlyFolderEntry entry = {path, path + strlen(path) - strlen(name), status.st_mode,
                            S_ISREG(status.st_mode) ? (guint64)status.st_size : 0};
    g_array_append_val(entries, entry);
    if (!ply_quota_spend(quota, 1, entry.size, depth, error) ||
        (S_ISDIR(entry.mode) && !walk(top, path, depth + 1, quota, entries, error)))
      return FALSE;
  }
  return names != NULL;
}

GArray *ply_folder_walk(const char *folder, PlyQuota *quota, GError **error) {
  g_autoptr(GArray) entries = ply_array_new(sizeof(PlyFolderEntry), clear_entry);
  return walk(folder, "", 1, quota, entries, error) ? g_steal_pointer(&entries) : NULL;
}

static gboolean copy_entry(const char *from, const char *to, guint32 mode, GError **error) {
  g_autoptr(GFile) source = g_file_new_for_path(from);
  g_autoptr(GFile) copy = g_file_new_for_path(to);
  if (S_ISDIR(mode))
    return ply_is_folder(to) || g_file_make_directory(copy, NULL, error);
  if (!g_file_copy(source, copy, G_FILE_COPY_NOFOLLOW_SYMLINKS | G_FILE_COPY_TARGET_DEFAULT_PERMS,
                   NULL, NULL, NULL, error))
    return FALSE;
  if (S_ISREG(mode))
    g_chmod(to, mode & S_IXUSR ? 0755 : 0644);
  return TRUE;
}

gboolean ply_folder_copy(const char *from, const char *to, PlyQuota *quota, GError **error) {
  GStatBuf status = {0};
  g_lstat(from, &status);
  if (!S_ISDIR(status.st_mode))
    return ply_quota_spend(quota, 1, (guint64)status.st_size, 1, error) &&
           copy_entry(from, to, status.st_mode, error);
  g_autoptr(GArray) entries = ply_folder_walk(from, quota, error);
  gboolean is_copied = entries && copy_entry(from, to, status.st_mode, error);
  for (guint i = 0; is_copied && i < entries->len; i++) {
    const PlyFolderEntry *entry = &g_array_index(entries, PlyFolderEntry, i);
    g_autofree char *source = g_build_filename(from, entry->path, NULL);
    g_autofree char *copy = g_build_filename(to, entry->path, NULL);
    is_copied = copy_entry(source, copy, entry->mode, error);
  }
  return is_copied;
}

gboolean ply_is_folder(const char *path) {
  GStatBuf status;
  return g_lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

gboolean ply_is_same_file(const char *first, const char *second) {
  GStatBuf one, other;
  return g_stat(first, &one) == 0 && g_stat(second, &other) == 0 && one.st_dev == other.st_dev &&
         one.st_ino == other.st_ino;
}

void ply_folder_remove(const char *path) {
  if (ply_is_folder(path)) {
    g_chmod(path, 0700);
    g_autoptr(GPtrArray) names = ply_folder_list(path, NULL);
    for (guint i = 0; names && i < names->len; i++) {
      g_autofree char *inner = g_build_filename(path, names->pdata[i], NULL);
      ply_folder_remove(inner);
    }
  }
  g_remove(path);
}

PlyScratch *ply_scratch_new(GError **error) {
  return g_dir_make_tmp("plyglass-XXXXXX", error);
}

void ply_scratch_free(PlyScratch *scratch) {
  ply_folder_remove(scratch);
  g_free(scratch);
}
