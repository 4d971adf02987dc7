/* Offers the unsaved work that a killed program left behind. */
#pragma once

#include "app/kit/context.h"

typedef PlyContext *(*PlyNewWindowFunc)(GtkApplication *application);

/* `new_window` is for work that finds this window taken. */
void ply_recovery_offer(PlyContext *context, PlyNewWindowFunc new_window);
