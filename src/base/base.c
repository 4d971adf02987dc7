#include "base/base.h"

#include <locale.h>

GQuark ply_error_quark(void) {
  return g_quark_from_static_string("ply-error");
}

gboolean ply_fail(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(PLY_ERROR, PLY_ERROR_INPUT, format, arguments));
  va_end(arguments);
  return FALSE;
}

gboolean ply_fail_with(GError **error, GError *cause) {
  g_propagate_error(error, cause);
  return FALSE;
}

GArray *ply_array_new(guint element_size, GDestroyNotify clear) {
  GArray *array = g_array_new(FALSE, TRUE, element_size);
  g_array_set_clear_func(array, clear);
  return array;
}

char *ply_find_beside_program(const char *folder, const char *marker) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  if (program == NULL)
    return NULL;
  g_autofree char *home = g_path_get_dirname(program);
  g_autofree char *found = g_canonicalize_filename(folder, home);
  g_autofree char *proof = g_build_filename(found, marker, NULL);
  return g_file_test(proof, G_FILE_TEST_EXISTS) ? g_steal_pointer(&found) : NULL;
}

/* In a build folder the programs lie in src/NAME. */
char *ply_find_uninstalled(const char *name) {
  g_autofree char *build = ply_find_beside_program("../..", "meson-info");
  return build != NULL ? g_build_filename(build, name, NULL) : NULL;
}

void ply_init_locale(void) {
  g_autofree char *translations = ply_find_uninstalled("po");
  if (translations == NULL)
    translations = ply_find_beside_program("../share/locale", "fr/LC_MESSAGES/plyglass.mo");
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, translations != NULL ? translations : PLY_LOCALEDIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
