#include "app/suite/survey.h"

#include "core/scenario-io.h"

/* The system lets a user watch only so many. This also ends a loop of links. */
#define MAX_FOLDERS 500

PlySurvey *ply_survey_new(GFile *folder) {
  PlySurvey *survey = g_new(PlySurvey, 1);
  *survey = (PlySurvey){g_object_ref(folder), NULL, g_ptr_array_new_with_free_func(g_free),
                        g_ptr_array_new_with_free_func(g_free)};
  return survey;
}

static char *stamp_of(const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInfo) info = g_file_query_info(file, "etag::value,standard::size,unix::inode",
                                                G_FILE_QUERY_INFO_NONE, NULL, NULL);
  if (info == NULL)
    return g_strdup("");
  return g_strdup_printf("%s %" G_GOFFSET_FORMAT " %" G_GUINT64_FORMAT, g_file_info_get_etag(info),
                         g_file_info_get_size(info),
                         g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_UNIX_INODE));
}

static void add_subfolders(GPtrArray *folders, const char *parent) {
  g_autoptr(GDir) dir = g_dir_open(parent, 0, NULL);
  for (const char *name; dir && folders->len < MAX_FOLDERS && (name = g_dir_read_name(dir));) {
    g_autofree char *path = g_build_filename(parent, name, NULL);
    if (name[0] != '.' && g_file_test(path, G_FILE_TEST_IS_DIR))
      g_ptr_array_add(folders, g_steal_pointer(&path));
  }
}

void ply_survey_take(gpointer data, GCancellable *cancellable) {
  PlySurvey *survey = data;
  char *path = g_file_get_path(survey->folder);
  if (path == NULL) {
    ply_fail(&survey->error, _("Choose a folder on this computer."));
    return;
  }
  g_ptr_array_add(survey->folders, path);
  for (guint i = 0; i < survey->folders->len && !g_cancellable_is_cancelled(cancellable); i++)
    add_subfolders(survey->folders, survey->folders->pdata[i]);
  survey->paths = ply_scenario_find_files(path, &survey->error);
  for (guint i = 0; survey->paths != NULL && i < survey->paths->len; i++)
    g_ptr_array_add(survey->stamps, stamp_of(survey->paths->pdata[i]));
}

void ply_survey_free(gpointer data) {
  PlySurvey *survey = data;
  g_object_unref(survey->folder);
  g_clear_pointer(&survey->paths, g_ptr_array_unref);
  g_ptr_array_unref(survey->stamps);
  g_ptr_array_unref(survey->folders);
  g_clear_error(&survey->error);
  g_free(survey);
}
