/* Notices when someone else changes or removes a window's file. The document stays as it is. */
#pragma once

#include "app/window.h"

void ply_file_watch_add(PlyWindow *window);

/* Looks at the file now, for one that may have changed while nobody watched. */
void ply_file_watch_check(PlyWindow *window);

/* The version of `file` that the window last read or wrote: see base/file.h. It is
 * PLY_UNKNOWN_STAMP if it has done neither. */
void ply_file_watch_set_stamp(PlyWindow *window, GFile *file, const char *stamp);
const char *ply_file_watch_get_stamp(PlyWindow *window, GFile *file);
