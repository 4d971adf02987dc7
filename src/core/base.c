#include "core/base.h"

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

/* In a build folder the programs lie in src/NAME. */
char *ply_find_uninstalled(const char *name) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  if (program != NULL) {
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *marker = g_build_filename(folder, "..", "..", "meson-info", NULL);
    if (g_file_test(marker, G_FILE_TEST_IS_DIR))
      return g_build_filename(folder, "..", "..", name, NULL);
  }
  return NULL;
}

void ply_init_locale(void) {
  g_autofree char *translations = ply_find_uninstalled("po");
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, translations != NULL ? translations : PLY_LOCALEDIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
