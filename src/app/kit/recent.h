/* The files last opened or saved. */
#pragma once

#include "base/file.h"

void ply_recent_add(GFile *file);

/* Borrowed, and kept up to date. Its files activate win.open-file, and win.open-address ends it. */
GMenuModel *ply_recent_menu(void);
