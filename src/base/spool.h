/* Numbered texts, kept out of memory in a temporary file that has no name. Any thread may use it.
 */
#pragma once

#include "base/base.h"

typedef struct PlySpool PlySpool;

PlySpool *ply_spool_new(guint64 max_bytes);
void ply_spool_free(PlySpool *spool);

/* FALSE if the spool or the disk is full. */
gboolean ply_spool_put(PlySpool *spool, guint number, const char *text);

/* NULL for a text that was not kept. */
char *ply_spool_get(PlySpool *spool, guint number);
