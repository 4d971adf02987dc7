/* Writing HTML in which whatever a user chose stays text. */
#pragma once

#include "base/base.h"

/* The format is HTML. Every %s is escaped, for text or for an attribute in quotes, and the result
 * is made valid UTF-8. */
void ply_html_put(GString *html, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The code of the language that Plyglass is speaking, for `lang`. */
const char *ply_html_language(void);
