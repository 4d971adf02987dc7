/* The comment, fence or quotes that a board was copied with. */
#pragma once

#include "base/base.h"

/* `text` without its outermost wrapping, or NULL if it has none. Lines end with LF, and keep their
 * numbers. */
char *ply_wrapping_remove(const char *text);

typedef GPtrArray *(*PlyTextReader)(const char *text, gconstpointer data, GError **error);

/* Reads `text` as it stands if that can be done, since # and > are also cells; and otherwise what
 * lies inside its wrappings. */
GPtrArray *ply_wrapping_read(const char *text, PlyTextReader read, gconstpointer data,
                             GError **error);
