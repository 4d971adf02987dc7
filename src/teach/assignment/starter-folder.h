/* Reads the folder that students are given, and makes sure that it gives nothing away. */
#pragma once

#include "base/file-set.h"

/* The files of `assignment`/starter, less those that begin with a dot and Python's caches. It
 * refuses a link, a hidden test, and a copy of the solution's bot. */
PlyFileSet *ply_starter_folder_load(const char *assignment, GCancellable *cancellable,
                                    GError **error);
