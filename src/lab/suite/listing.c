#include "lab/suite/listing.h"

#include "document/format/scenario-io.h"

/* The system lets a user watch only so many. This also ends a loop of links. */
#define MAX_FOLDERS 500

PlySuiteListing *ply_suite_listing_new(GFile *folder) {
  PlySuiteListing *listing = g_new(PlySuiteListing, 1);
  *listing = (PlySuiteListing){g_object_ref(folder), NULL, g_ptr_array_new_with_free_func(g_free),
                               g_ptr_array_new_with_free_func(g_object_unref)};
  return listing;
}

static char *stamp_of(const char *path) {
  g_autofree char *whole = ply_scenario_split_path(path, NULL);
  g_autoptr(GFile) file = g_file_new_for_path(whole);
  g_autoptr(GFileInfo) info = g_file_query_info(file, "etag::value,standard::size,unix::inode",
                                                G_FILE_QUERY_INFO_NONE, NULL, NULL);
  if (info == NULL)
    return g_strdup("");
  return g_strdup_printf("%s %" G_GOFFSET_FORMAT " %" G_GUINT64_FORMAT, g_file_info_get_etag(info),
                         g_file_info_get_size(info),
                         g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_UNIX_INODE));
}

static void add_subfolders(GPtrArray *folders, GFile *folder) {
  const char *parent = g_file_peek_path(folder);
  g_autoptr(GDir) dir = g_dir_open(parent, 0, NULL);
  for (const char *name; dir && folders->len < MAX_FOLDERS && (name = g_dir_read_name(dir));) {
    g_autofree char *path = g_build_filename(parent, name, NULL);
    if (name[0] != '.' && g_file_test(path, G_FILE_TEST_IS_DIR))
      g_ptr_array_add(folders, g_file_new_for_path(path));
  }
}

void ply_suite_listing_take(gpointer data, GCancellable *cancellable) {
  PlySuiteListing *listing = data;
  const char *path = g_file_peek_path(listing->folder);
  if (path == NULL) {
    ply_fail(&listing->error, _("Choose a folder on this computer."));
    return;
  }
  g_ptr_array_add(listing->folders, g_object_ref(listing->folder));
  for (guint i = 0; i < listing->folders->len && !g_cancellable_is_cancelled(cancellable); i++)
    add_subfolders(listing->folders, listing->folders->pdata[i]);
  listing->paths = ply_scenario_find_all(path, &listing->error);
  for (guint i = 0; listing->paths != NULL && i < listing->paths->len; i++)
    g_ptr_array_add(listing->stamps, stamp_of(listing->paths->pdata[i]));
}

void ply_suite_listing_free(gpointer data) {
  PlySuiteListing *listing = data;
  g_object_unref(listing->folder);
  g_clear_pointer(&listing->paths, g_ptr_array_unref);
  g_ptr_array_unref(listing->stamps);
  g_ptr_array_unref(listing->folders);
  g_clear_error(&listing->error);
  g_free(listing);
}
