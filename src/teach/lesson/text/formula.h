/* Sets a simple TeX formula on one line. */
#pragma once

#include "base/base.h"

/* Pango markup for `tex`, which comes without its dollars. */
char *ply_formula_to_markup(const char *tex, GError **error);
