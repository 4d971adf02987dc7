/* The files last opened or saved. */
#pragma once

#include "core/base.h"

void ply_recent_add(GFile *file);

/* Borrowed, and kept up to date. Its items activate win.open-file. */
GMenuModel *ply_recent_menu(void);

/* The last part of a file's path, as valid UTF-8. */
char *ply_file_display_name(GFile *file);
