#include "teach/web/html.h"

void ply_html_put(GString *html, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_autofree char *valid = g_utf8_make_valid(escaped, -1);
  g_string_append(html, valid);
}

const char *ply_html_language(void) {
  /* TRANSLATORS: the code of your language, for an HTML page. */
  return C_("language code", "en");
}
