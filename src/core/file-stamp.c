#include "core/file-stamp.h"

#include "core/scenario-io.h"

char *ply_file_stamp(GFile *file) {
  g_autoptr(GFileInfo) info = g_file_query_info(
      file, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_ETAG_VALUE, 0, NULL, NULL);
  if (!info)
    return NULL;
  /* Reading a pipe would take its contents from whoever they are for. */
  if (g_file_info_get_file_type(info) != G_FILE_TYPE_REGULAR)
    return g_strdup("special");
  g_autoptr(GBytes) bytes = ply_file_load(file, "", NULL, NULL);
  return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes)
               : g_strconcat("unread-", g_file_info_get_etag(info), NULL);
}
