/* A handout is Markdown. Its table of points stands between `<!-- points: LANGUAGE -->` and
 * `<!-- /points -->`, so that it can follow the tests. */
#pragma once

#include "teach/assignment/test-list.h"
#include "teach/assignment/translation.h"

/* The language that the first of those lines names, or NULL. */
char *ply_handout_find_language(const char *handout);

/* The same text, with the table made afresh if it has one. It names no hidden test. */
char *ply_handout_update(const char *handout, const GArray *tests,
                         const PlyTranslation *translation);

/* A page that loads nothing. HTML in the handout stays text, and its comments are left out. */
char *ply_handout_to_html(const char *handout, const char *language);
