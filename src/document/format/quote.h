/* Free text as the value of a line. It stands as it is, unless reading would change it: then it
 * is written $'like\nthis'. */
#pragma once

#include "base/base.h"

/* `length` is -1 for a string. */
void ply_quote_append(GString *out, const char *text, gssize length);
void ply_quote_append_always(GString *out, const char *text);

/* Trims `value`, and undoes any quoting. */
char *ply_unquote(const char *value);
