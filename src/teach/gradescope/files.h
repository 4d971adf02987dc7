/* Lays out the files of a folder that is to be packed. Each `name` is a path under `folder`, and
 * the folders on the way are made. */
#pragma once

#include "base/base.h"

/* One of data/gradescope. */
const char *ply_packing_template(const char *name);

gboolean ply_packing_write(const char *folder, const char *name, const char *text, int mode,
                           GError **error);

/* It copies what a link leads to, since a zip's links may not survive unpacking. */
gboolean ply_packing_copy(const char *folder, const char *name, const char *source, GError **error);
