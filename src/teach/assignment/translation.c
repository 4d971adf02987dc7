#include "teach/assignment/translation.h"

#include "assignments-resource.h"
#include "base/text.h"

const char *const ply_assignment_languages[] = {"en", "fr", NULL};
const char *const ply_assignment_language_labels[] = {"English", "Français", NULL};

const char *ply_assignment_default_language(void) {
  /* TRANSLATORS: the folder of data/assignments that holds your language, or "en" if none does. */
  return C_("assignments folder", "en");
}

/* NULL for English. */
static json_object *load_messages(const char *language) {
  g_autofree char *path = g_strconcat(PLY_ASSIGNMENTS_ROOT "/", language, ".json", NULL);
  g_autoptr(GBytes) bytes = g_resource_lookup_data(ply_assignments_get_resource(), path, 0, NULL);
  return bytes ? ply_json_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL)
               : NULL;
}

PlyTranslation *ply_translation_open(const char *language, GError **error) {
  const char *code = language ? language : ply_assignment_default_language();
  if (!g_strv_contains(ply_assignment_languages, code)) {
    ply_fail_unknown(error, _("there are no assignments in the language “%s”"), code,
                     ply_assignment_languages);
    return NULL;
  }
  PlyTranslation *translation = g_new(PlyTranslation, 1);
  *translation = (PlyTranslation){g_intern_string(code), load_messages(code)};
  return translation;
}

void ply_translation_free(PlyTranslation *translation) {
  json_object_put(translation->messages);
  g_free(translation);
}

const char *ply_translate(const PlyTranslation *translation, const char *text) {
  const char *found = ply_json_text(ply_json_member(translation->messages, text));
  return found ? found : text;
}
