/* What a bot prints during one tick. However much that is, only its start and its end are kept. */
#pragma once

#include "base/base.h"

#define PLY_LOG_HEAD_BYTES 4096
#define PLY_LOG_TAIL_BYTES 12288

typedef struct {
  GString *text;
  guint64 dropped; /* bytes, from between the head and the tail */
} PlyLog;

void ply_log_add(PlyLog *log, const char *bytes, gsize length);

/* Empties the log. The text is valid UTF-8, with no control character but newline and tab; it is
 * NULL if nothing was printed. */
char *ply_log_take(PlyLog *log);

/* Adds the last lines of `text`, which may be NULL, under an error's message. */
void ply_log_quote(const char *text, GError **error);

/* The line that says why a program or a compiler failed, cut to a fit length; or NULL. */
char *ply_log_find_cause(const char *text);
