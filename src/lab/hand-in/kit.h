/* The files that a submission's code asks for, and that it lacks under their own names. */
#pragma once

#include "base/base.h"

/* Gives a helper that was handed in again its name back, and supplies a kit that is missing. It
 * looks at the files of this one folder, and says in `remarks` what it did. */
gboolean ply_kit_complete(const char *folder, GPtrArray *remarks, GError **error);

/* Gives a file the name that a command needs. A Java class that is to be compiled cannot leave its
 * file, so a class with that name is added, which calls it. */
gboolean ply_kit_rename(const char *folder, const char *path, const char *need,
                        gboolean is_compiled, GPtrArray *remarks, GError **error);
