/* Writes an arena's results to a file. */
#pragma once

#include "app/kit/toast.h"
#include "lab/arena/arena.h"

/* Asks where. `id` is the kind of file: "csv", "png" and so on. `shown` only suggests its name.
 * `window` is a companion, and owns `toasts`. */
void ply_arena_export(GtkWindow *window, PlyToasts *toasts, PlyArena *arena,
                      const PlyResults *shown, const char *id);
