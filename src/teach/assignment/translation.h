/* What assignments say, in one language. gettext serves only the user's own, and an assignment may
 * be set in another, so build-aux/embed-translations puts these messages in the program. */
#pragma once

#include "base/json.h"

#define PLY_ASSIGNMENTS_ROOT "/org/plyglass/Plyglass/assignments"

/* Those that have a folder in data/assignments, by code and in their own words. */
extern const char *const ply_assignment_languages[], *const ply_assignment_language_labels[];

/* The code of the user's own. */
const char *ply_assignment_default_language(void);

typedef struct {
  const char *language;
  json_object *messages; /* NULL for English */
} PlyTranslation;

/* `language` is NULL for the user's. */
PlyTranslation *ply_translation_open(const char *language, GError **error);
void ply_translation_free(PlyTranslation *translation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyTranslation, ply_translation_free)

/* `text` is from a file which that script reads. Mark a literal one with N_(). */
const char *ply_translate(const PlyTranslation *translation, const char *text) G_GNUC_FORMAT(2);
