/* Notices when someone else changes or removes a window's file. The document stays as it is. */
#pragma once

#include "app/window.h"

void ply_file_watch_add(PlyWindow *window);

/* What tells one version of a file from another; NULL if it is not there. It may block. */
char *ply_file_query_stamp(GFile *file);

/* The version that the window last read or wrote. NULL if it has neither read nor written `file`.
 */
void ply_file_watch_set_stamp(PlyWindow *window, GFile *file, const char *stamp);
const char *ply_file_watch_get_stamp(PlyWindow *window, GFile *file);
