/* A list that holds each of its items once, and is compressed as it grows. A page's script reads it
 * as a JSON array. */
#pragma once

#include "base/base.h"

#define PLY_NOT_POOLED G_MAXUINT

typedef struct PlyWebPool PlyWebPool;

PlyWebPool *ply_web_pool_new(void);
void ply_web_pool_free(PlyWebPool *pool);

/* Each gives the index of an item. A key is any bytes that tell it from the others. */
guint ply_web_pool_find(const PlyWebPool *pool, const void *key, gsize size);
guint ply_web_pool_append(PlyWebPool *pool, const void *key, gsize size, const char *json);
/* These two append it unless it is there. `numbers` are gint32. */
guint ply_web_pool_add_json(PlyWebPool *pool, const char *json);
guint ply_web_pool_add_numbers(PlyWebPool *pool, const GArray *numbers);

/* The bytes that it takes in a page so far, and those that a browser unpacks them to. */
gsize ply_web_pool_size(const PlyWebPool *pool);
gsize ply_web_pool_unpacked_size(const PlyWebPool *pool);

/* Its gzip, in base 64. It takes no more items. */
char *ply_web_pool_finish(PlyWebPool *pool);
