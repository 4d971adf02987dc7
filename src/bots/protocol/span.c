#include "bots/protocol/span.h"

#include "base/text.h"

PlyJsonSpan ply_span_trim(PlyJsonSpan span) {
  while (span.start < span.end && g_ascii_isspace(*span.start))
    span.start++;
  while (span.start < span.end && g_ascii_isspace(span.end[-1]))
    span.end--;
  return span;
}

gboolean ply_span_is(PlyJsonSpan span, const char *text) {
  return ply_span_length(span) == strlen(text) && memcmp(span.start, text, strlen(text)) == 0;
}

char *ply_span_excerpt(PlyJsonSpan span) {
  g_autofree char *valid = g_utf8_make_valid(span.start, (gssize)MIN(ply_span_length(span), 400));
  return ply_text_excerpt(valid);
}

const char *ply_span_skip_string(const char *quote, const char *end) {
  for (const char *at = quote + 1; at < end; at += 1 + (*at == '\\' && at + 1 < end))
    if (*at == '"')
      return at + 1;
  return end;
}

/* The first comma or closing bracket that is in no string or nested value, or else the end. */
static const char *find_separator(PlyJsonSpan span) {
  const char *at = span.start;
  for (gsize depth = 0; at < span.end;
       at = *at == '"' ? ply_span_skip_string(at, span.end) : at + 1) {
    gboolean closes = *at == '}' || *at == ']';
    if (depth == 0 && (closes || *at == ','))
      break;
    depth += (*at == '{' || *at == '[') - closes;
  }
  return at;
}

PlyJsonSpan ply_span_inside(PlyJsonSpan span) {
  const char *at = span.start;
  do
    at = find_separator((PlyJsonSpan){at + 1, span.end});
  while (at < span.end && *at == ',');
  return (PlyJsonSpan){span.start + 1, at};
}

gboolean ply_span_open(PlyJsonSpan span, char opener, PlyJsonSpan *inside) {
  if (ply_span_length(span) < 2 || *span.start != opener)
    return FALSE;
  const char *at = ply_span_inside(span).end;
  if (at + 1 != span.end || *at != (opener == '{' ? '}' : ']'))
    return FALSE;
  *inside = ply_span_trim((PlyJsonSpan){span.start + 1, at});
  if (ply_span_length(*inside) == 0)
    inside->start = NULL;
  return TRUE;
}

gboolean ply_span_next(PlyJsonSpan *inside, PlyJsonSpan *item) {
  if (!inside->start)
    return FALSE;
  const char *separator = find_separator(*inside);
  *item = ply_span_trim((PlyJsonSpan){inside->start, separator});
  inside->start = separator < inside->end ? separator + 1 : NULL;
  return TRUE;
}

gboolean ply_span_split(PlyJsonSpan member, PlyJsonSpan *name, PlyJsonSpan *value) {
  if (ply_span_length(member) == 0 || *member.start != '"')
    return FALSE;
  const char *past = ply_span_skip_string(member.start, member.end);
  PlyJsonSpan rest = ply_span_trim((PlyJsonSpan){past, member.end});
  if (ply_span_length(rest) == 0 || *rest.start != ':')
    return FALSE;
  *name = (PlyJsonSpan){member.start + 1, past - 1};
  *value = ply_span_trim((PlyJsonSpan){rest.start + 1, rest.end});
  return TRUE;
}
