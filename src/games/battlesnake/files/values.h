/* A file as a run of JSON values. A list at the top stands for its items. */
#pragma once

#include "base/json.h"

#define PLY_MAX_JSON_FILE_MIB 16

typedef struct {
  json_object *json;
  int line; /* on which it, or its list, begins */
} PlyJsonValue;

/* Where the first value begins, or else the end of the text. */
const char *ply_values_find_first(const char *text);

/* PlyJsonValue. If whole values come before one that the end of the file cuts short, it gives
 * those, and sets `cut_line`; otherwise that is 0. */
GArray *ply_values_read(const char *text, const char *source, int *cut_line, GError **error);
