#include "app/grade/form-lists.h"

GStrv ply_form_split(const char *text, const char *separators) {
  g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
  g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
  for (char **part = parts; *part != NULL; part++)
    if (*g_strstrip(*part) != '\0')
      g_strv_builder_add(kept, *part);
  return g_strv_builder_end(kept);
}

GStrv ply_form_lines(GtkTextBuffer *buffer) {
  g_autofree char *text = NULL;
  g_object_get(buffer, "text", &text, NULL);
  return ply_form_split(text, "\n");
}
