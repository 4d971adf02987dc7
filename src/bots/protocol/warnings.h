/* The faults in one answer of a bot that do not void its move. A fault that comes up a thousand
 * times is reported once. */
#pragma once

#include "base/base.h"

#define PLY_MAX_WARNINGS 20

/* It starts as zeros. */
typedef struct {
  struct {
    char *kind, *sentence;
    guint n_more;
  } entries[PLY_MAX_WARNINGS];
  guint count;
  guint n_untold; /* past the limit */
} PlyWarnings;

/* Of the warnings that have one `kind`, the first is kept and the others are counted. */
void ply_warnings_add(PlyWarnings *warnings, const char *kind, const char *sentence);

/* The same, with the sentence as its own kind. */
void ply_warn(PlyWarnings *warnings, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The sentences, or NULL if there is none. */
GStrv ply_warnings_list(const PlyWarnings *warnings);

void ply_warnings_clear(PlyWarnings *warnings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyWarnings, ply_warnings_clear)
