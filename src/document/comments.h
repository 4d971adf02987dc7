/* A file's comments, kept from open to save. Each is anchored to the key that follows it. */
#pragma once

#include "base/fields.h"

GHashTable *ply_comments_new(void);
void ply_comments_copy(GHashTable *from, GHashTable *to);
void ply_comments_collect(GHashTable *comments, const PlyFieldList *sheet);

/* Turns `line`, the `index`th with its key and seat, into a comment at the end of the file, under
 * the comments that stood before it. */
void ply_comments_retire(GHashTable *comments, const char *key, int seat, guint index,
                         const char *line);

/* `text` with each comment before its key. Those whose key is gone go last. */
GString *ply_comments_restore(GHashTable *comments, const char *text);
