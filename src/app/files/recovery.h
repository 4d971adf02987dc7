/* Keeps a draft of each window's unsaved work, and offers it at the next start after a kill. */
#pragma once

#include "app/window.h"

void ply_recovery_watch(PlyWindow *window);
void ply_recovery_offer(PlyWindow *window);
