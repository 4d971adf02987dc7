#include "bots/protocol/web-reply.h"

#include "base/text.h"
#include "bots/protocol/line.h"

#define MAX_DEPTH 1000 /* of what counts as JSON, though less of it is kept */

/* Valid JSON has line breaks only between its words. */
static void make_one_line(GString *body) {
  g_autofree char *valid = g_utf8_make_valid(body->str, (gssize)body->len);
  g_string_assign(body, g_strstrip(g_strdelimit(valid, "\n\r\t", ' ')));
}

static void fold_name(PlyJsonSpan name, const char *known) {
  gsize length = ply_span_length(name);
  if (length == strlen(known) && g_ascii_strncasecmp(name.start, known, length) == 0)
    memcpy((char *)name.start, known, length);
}

/* The engine matches these two in any letter case. */
static void fold_names(PlyJsonSpan members) {
  for (PlyJsonSpan member, name, value; ply_span_next(&members, &member);) {
    if (ply_span_split(member, &name, &value)) {
      fold_name(name, "move");
      fold_name(name, "shout");
    }
  }
}

static gboolean is_json(const GString *body) {
  json_tokener *tokener = json_tokener_new_ex(MAX_DEPTH);
  json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
  g_autoptr(json_object) root = json_tokener_parse_ex(tokener, body->str, (int)body->len);
  json_tokener_free(tokener);
  return root != NULL;
}

/* A reply that is too large or too deep for us is cut down, but a broken one is not mended. */
static json_object *parse(GString *body, PlyWarnings *warnings) {
  PlyJsonSpan members;
  if (!ply_span_open(ply_span_of(body), '{', &members))
    return NULL;
  fold_names(members);
  gboolean fits = ply_reply_weigh(ply_span_of(body)) <= PLY_MAX_REPLY_BYTES;
  json_object *root = fits ? ply_json_parse(body->str, body->len, NULL) : NULL;
  return root || (fits && !is_json(body)) ? root : ply_reply_parse(body, warnings, NULL);
}

static gboolean check_move(json_object *move, PlyMoveSet moves, GError **error) {
  if (!move)
    return ply_fail(error, _("The bot’s reply has no “move”."));
  for (PlyMove known = 0; known < PLY_N_MOVES; known++)
    if (ply_moves_have(moves, known) && g_strcmp0(ply_json_text(move), ply_move_name(known)) == 0)
      return TRUE;
  g_autofree char *name =
      ply_text_one_line(ply_json_text(move) ? ply_json_text(move) : ply_json_line(move));
  g_autofree char *quoted = ply_text_excerpt(name);
  g_autofree char *names = ply_moves_list(moves, ply_move_name);
  return ply_fail(error, _("The bot’s move, “%s”, is not %s, in lower case."), quoted, names);
}

json_object *ply_web_reply_parse(GString *body, PlyMoveSet moves, PlyWarnings *warnings,
                                 GError **error) {
  make_one_line(body);
  g_autoptr(json_object) root = parse(body, warnings);
  if (!root) {
    g_autofree char *excerpt = ply_span_excerpt(ply_span_of(body));
    return ply_fail_null(error, _("The bot’s reply, “%s”, is not one JSON object."), excerpt);
  }
  json_object *shout = ply_json_member(root, "shout");
  if (shout && !ply_json_text(shout))
    return ply_fail_null(error, _("The bot’s “shout” is not a string."));
  return check_move(ply_json_member(root, "move"), moves, error) ? g_steal_pointer(&root) : NULL;
}
