/* Finds where the members of a JSON object, or the items of a list, begin and end, without parsing
 * them. They can then go to json-c one at a time, so that a broken or enormous one does not spoil
 * the others. */
#pragma once

#include "base/base.h"

typedef struct {
  const char *start, *end;
} PlyJsonSpan;

static inline PlyJsonSpan ply_span_of(const GString *text) {
  return (PlyJsonSpan){text->str, text->str + text->len};
}

static inline gsize ply_span_length(PlyJsonSpan span) {
  return (gsize)(span.end - span.start);
}

PlyJsonSpan ply_span_trim(PlyJsonSpan span);
gboolean ply_span_is(PlyJsonSpan span, const char *text);

/* Its start, as valid text to quote in a message. */
char *ply_span_excerpt(PlyJsonSpan span);

/* From just past the bracket that `span` begins with, to the one that closes it or else the end. */
PlyJsonSpan ply_span_inside(PlyJsonSpan span);

/* What lies between `opener` and its closing bracket. FALSE unless these are the ends of `span`. */
gboolean ply_span_open(PlyJsonSpan span, char opener, PlyJsonSpan *inside);

/* Takes the next member or item off `inside`. FALSE after the last. */
gboolean ply_span_next(PlyJsonSpan *inside, PlyJsonSpan *item);

/* The two sides of `"name": value`, without the quotes. FALSE for anything else. */
gboolean ply_span_split(PlyJsonSpan member, PlyJsonSpan *name, PlyJsonSpan *value);

/* Just past the string whose opening quote is at `quote`, or else `end`. */
const char *ply_span_skip_string(const char *quote, const char *end);
