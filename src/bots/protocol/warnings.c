#include "bots/protocol/warnings.h"

void ply_warnings_add(PlyWarnings *warnings, const char *kind, const char *sentence) {
  guint i = 0;
  while (i < warnings->count && !g_str_equal(warnings->entries[i].kind, kind))
    i++;
  if (i < warnings->count) {
    warnings->entries[i].n_more++;
  } else if (i == PLY_MAX_WARNINGS) {
    warnings->n_untold++;
  } else {
    warnings->entries[i].kind = g_strdup(kind);
    warnings->entries[i].sentence = g_strdup(sentence);
    warnings->count++;
  }
}

void ply_warn(PlyWarnings *warnings, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *sentence = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  ply_warnings_add(warnings, sentence, sentence);
}

static char *with_count(const char *sentence, guint n_more) {
  if (n_more == 0)
    return g_strdup(sentence);
  return g_strdup_printf(
      ngettext("%s There is %u more like it.", "%s There are %u more like it.", n_more), sentence,
      n_more);
}

GStrv ply_warnings_list(const PlyWarnings *warnings) {
  if (warnings->count == 0)
    return NULL;
  GPtrArray *list = g_ptr_array_new_null_terminated(0, NULL, TRUE);
  for (guint i = 0; i < warnings->count; i++)
    g_ptr_array_add(list, with_count(warnings->entries[i].sentence, warnings->entries[i].n_more));
  if (warnings->n_untold > 0)
    g_ptr_array_add(list,
                    g_strdup_printf(ngettext("%u more part was left out.",
                                             "%u more parts were left out.", warnings->n_untold),
                                    warnings->n_untold));
  return (GStrv)g_ptr_array_free(list, FALSE);
}

void ply_warnings_clear(PlyWarnings *warnings) {
  for (guint i = 0; i < warnings->count; i++) {
    g_free(warnings->entries[i].kind);
    g_free(warnings->entries[i].sentence);
  }
  *warnings = (PlyWarnings){0};
}
