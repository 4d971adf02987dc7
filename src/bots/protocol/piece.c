#include "bots/protocol/piece.h"

gsize ply_reply_weigh(PlyJsonSpan text) {
  gsize n_objects = 0;
  for (const char *at = text.start; at < text.end; at++)
    n_objects += *at == '{';
  return MAX(ply_span_length(text), PLY_OBJECT_WEIGHT * n_objects);
}

void ply_piece_append(GString *out, PlyJsonSpan text) {
  if (!strchr("{[", out->str[out->len - 1]))
    g_string_append_c(out, ',');
  g_string_append_len(out, text.start, (gssize)ply_span_length(text));
}

/* `text` is parsed inside as many brackets as it has in the reply, so that the limit on depth is
 * the same. */
json_object *ply_piece_read(PlyPart part, PlyJsonSpan text, gsize room) {
  if (ply_reply_weigh(text) > room) {
    ply_part_drop(part, _("It is too large."));
    return NULL;
  }
  gboolean is_member = !part.owner->owner;
  g_autoptr(GString) whole = g_string_new(is_member ? "{" : "{\"\":[");
  g_string_append_len(whole, text.start, (gssize)ply_span_length(text));
  g_string_append(whole, is_member ? "}" : "]}");
  json_object *read = ply_json_parse(whole->str, whole->len, NULL);
  if (!read) {
    g_autofree char *quoted = ply_span_excerpt(text);
    ply_part_drop(part, _("It cannot be read as JSON in UTF-8, nested %d deep at most: %s"),
                  PLY_MAX_JSON_DEPTH, quoted);
  }
  return read;
}

gboolean ply_piece_is_readable(PlyPart part, PlyJsonSpan text, gsize room) {
  g_autoptr(json_object) read = ply_piece_read(part, text, room);
  return read != NULL;
}
