#include "teach/assignment/translation.h"

#include "base/text.h"

const char *const ply_assignment_languages[] = {"en", "fr", NULL};
const char *const ply_assignment_language_labels[] = {"English", "Français", NULL};

/* The words of a compiled catalogue's header. Each table has a length and an offset for each. */
enum { MAGIC, REVISION, N_MESSAGES, ORIGINALS, TRANSLATIONS, N_HEADER_WORDS };

const char *ply_assignment_default_language(void) {
  /* TRANSLATORS: the folder of data/assignments that holds your language, or "en" if none does. */
  return C_("assignments folder", "en");
}

static GMappedFile *map_catalogue(const char *language, GError **error) {
  g_autofree char *path = g_build_filename(bindtextdomain(GETTEXT_PACKAGE, NULL), language,
                                           "LC_MESSAGES", GETTEXT_PACKAGE ".mo", NULL);
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
  if (!file || g_mapped_file_get_length(file) < N_HEADER_WORDS * sizeof(guint32))
    return ply_fail_null(error, _("The translations in %s are missing. Install Plyglass again."),
                         path);
  return g_steal_pointer(&file);
}

static void index_messages(PlyTranslation *translation) {
  char *bytes = g_mapped_file_get_contents(translation->catalogue);
  const guint32 *header = (gpointer)bytes;
  const guint32 *originals = (gpointer)(bytes + header[ORIGINALS]);
  const guint32 *translations = (gpointer)(bytes + header[TRANSLATIONS]);
  for (gsize i = 0; i < header[N_MESSAGES]; i++)
    g_hash_table_insert(translation->messages, bytes + originals[2 * i + 1],
                        bytes + translations[2 * i + 1]);
}

PlyTranslation *ply_translation_open(const char *language, GError **error) {
  const char *code = language ? language : ply_assignment_default_language();
  if (!g_strv_contains(ply_assignment_languages, code)) {
    ply_fail_unknown(error, _("there are no assignments in the language “%s”"), code,
                     ply_assignment_languages);
    return NULL;
  }
  g_autoptr(PlyTranslation) translation = g_new0(PlyTranslation, 1);
  translation->language = g_intern_string(code);
  translation->messages = g_hash_table_new(g_str_hash, g_str_equal);
  if (g_str_equal(code, ply_assignment_languages[0]))
    return g_steal_pointer(&translation);
  translation->catalogue = map_catalogue(code, error);
  if (!translation->catalogue)
    return NULL;
  index_messages(translation);
  return g_steal_pointer(&translation);
}

void ply_translation_free(PlyTranslation *translation) {
  g_hash_table_unref(translation->messages);
  g_clear_pointer(&translation->catalogue, g_mapped_file_unref);
  g_free(translation);
}

const char *ply_translate(const PlyTranslation *translation, const char *text) {
  const char *found = g_hash_table_lookup(translation->messages, text);
  return found ? found : text;
}
