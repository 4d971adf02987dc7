/* The mending that takes a look at a submission's code: at what it imports, and what it defines. */
#pragma once

#include "base/base.h"

/* Gives a helper that was handed in again its name back, and supplies a kit that is missing. It
 * looks at the files of this one folder, and says in `remarks` what it did. */
gboolean ply_code_complete(const char *folder, GPtrArray *remarks, GError **error);

/* Gives a file the name that a command needs. A Java class that is to be compiled cannot leave its
 * file, so a class with that name is added, which calls it. */
gboolean ply_code_rename(const char *folder, const char *path, const char *need,
                         gboolean is_compiled, GPtrArray *remarks, GError **error);

/* Takes the Java files of this folder out of their package, which editors make unasked.
 * It does nothing if any of them imports from that package. */
gboolean ply_code_unpackage(const char *folder, GPtrArray *remarks, GError **error);
