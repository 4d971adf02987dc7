/* The files last opened or saved. */
#pragma once

#include "base/file.h"

void ply_recent_add(GFile *file);

/* Borrowed, and kept up to date. Its items activate win.open-file. */
GMenuModel *ply_recent_menu(void);
