#include "lab/hunt/new-file.h"

#include "document/format/scenario-io.h"

#include <errno.h>

gboolean ply_make_folder(const char *folder, GError **error) {
  if (g_mkdir_with_parents(folder, 0777) == 0)
    return TRUE;
  const char *cause = g_strerror(errno);
  g_autofree char *name = g_filename_display_name(folder);
  return ply_fail(error, _("the folder %s cannot be made: %s"), name, cause);
}

/* Creating fails where anything has that name already, so nothing can be overwritten. */
GFile *ply_claim_file(const char *folder, const char *stem, guint *number, GError **error) {
  for (*number = 1;; ++*number) {
    g_autofree char *title = g_strdup_printf("%s %02u", stem, *number);
    g_autofree char *name = ply_scenario_file_name(title);
    g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
    g_autoptr(GError) problem = NULL;
    g_autoptr(GFileOutputStream) claim = g_file_create(file, G_FILE_CREATE_NONE, NULL, &problem);
    if (claim != NULL)
      return g_steal_pointer(&file);
    if (!g_error_matches(problem, G_IO_ERROR, G_IO_ERROR_EXISTS) &&
        !g_error_matches(problem, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY)) {
      g_propagate_error(error, g_steal_pointer(&problem));
      return NULL;
    }
  }
}

char *ply_fill_file(GFile *file, const PlyScenario *scenario, GError **error) {
  if (ply_scenario_save(scenario, file, NULL, error))
    return g_file_get_basename(file);
  g_file_delete(file, NULL, NULL);
  return NULL;
}
