/* Finds where the members of a JSON object, or the items of a list, begin and end, without parsing
 * them. They can then go to json-c one at a time, so that a broken or enormous one does not spoil
 * the others. */
#pragma once

#include "base/base.h"

typedef struct {
  const char *start, *end;
} PlySpan;

static inline PlySpan ply_span_of(const GString *text) {
  return (PlySpan){text->str, text->str + text->len};
}

static inline gsize ply_span_length(PlySpan span) {
  return (gsize)(span.end - span.start);
}

PlySpan ply_span_trim(PlySpan span);
gboolean ply_span_is(PlySpan span, const char *text);

/* Its start, as valid text to quote in a message. */
char *ply_span_excerpt(PlySpan span);

/* From just past the bracket that `span` begins with, to the one that closes it or else the end. */
PlySpan ply_span_inside(PlySpan span);

/* What lies between `opener` and its closing bracket. FALSE unless these are the ends of `span`. */
gboolean ply_span_open(PlySpan span, char opener, PlySpan *inside);

/* Takes the next member or item off `inside`. FALSE after the last. */
gboolean ply_span_next(PlySpan *inside, PlySpan *item);

/* The two sides of `"name": value`, without the quotes. FALSE for anything else. */
gboolean ply_span_split(PlySpan member, PlySpan *name, PlySpan *value);

/* Just past the string whose opening quote is at `quote`, or else `end`. */
const char *ply_span_skip_string(const char *quote, const char *end);
