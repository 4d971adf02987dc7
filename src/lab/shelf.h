/* Numbered texts, kept out of memory in a temporary file that has no name. Any thread may use it.
 */
#pragma once

#include "core/base.h"

typedef struct PlyShelf PlyShelf;

PlyShelf *ply_shelf_new(guint64 max_bytes);
void ply_shelf_free(PlyShelf *shelf);

/* FALSE if the shelf or the disk is full. */
gboolean ply_shelf_put(PlyShelf *shelf, guint number, const char *text);

/* NULL for a text that was not kept. */
char *ply_shelf_get(PlyShelf *shelf, guint number);
