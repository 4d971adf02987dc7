#include "bots/protocol/warnings.h"

typedef struct {
  char *kind, *sentence;
  guint n_more;
} Entry;

static void clear_entry(gpointer data) {
  Entry *entry = data;
  g_free(entry->kind);
  g_free(entry->sentence);
}

void ply_warnings_add(PlyWarnings *warnings, const char *kind, const char *sentence) {
  if (!warnings->entries) {
    warnings->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(warnings->entries, clear_entry);
  }
  for (guint i = 0; i < warnings->entries->len; i++) {
    Entry *entry = &g_array_index(warnings->entries, Entry, i);
    if (g_str_equal(entry->kind, kind)) {
      entry->n_more++;
      return;
    }
  }
  if (warnings->entries->len == PLY_MAX_WARNINGS)
    warnings->n_untold++;
  else
    g_array_append_vals(warnings->entries, &(Entry){g_strdup(kind), g_strdup(sentence)}, 1);
}

void ply_warn(PlyWarnings *warnings, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *sentence = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  ply_warnings_add(warnings, sentence, sentence);
}

static char *word_entry(const Entry *entry) {
  if (entry->n_more == 0)
    return g_strdup(entry->sentence);
  return g_strdup_printf(
      ngettext("%s There is %u more like it.", "%s There are %u more like it.", entry->n_more),
      entry->sentence, entry->n_more);
}

GStrv ply_warnings_list(const PlyWarnings *warnings) {
  if (!warnings->entries)
    return NULL;
  GPtrArray *list = g_ptr_array_new_null_terminated(0, NULL, TRUE);
  for (guint i = 0; i < warnings->entries->len; i++)
    g_ptr_array_add(list, word_entry(&g_array_index(warnings->entries, Entry, i)));
  if (warnings->n_untold > 0)
    g_ptr_array_add(list,
                    g_strdup_printf(ngettext("%u more part was left out.",
                                             "%u more parts were left out.", warnings->n_untold),
                                    warnings->n_untold));
  return (GStrv)g_ptr_array_free(list, FALSE);
}

void ply_warnings_clear(PlyWarnings *warnings) {
  g_clear_pointer(&warnings->entries, g_array_unref);
  warnings->n_untold = 0;
}
