#include "bots/protocol/line.h"

#define MOVE_KEY "\"move\""
#define INT64_DIGITS 19

PlyMove ply_reply_find_move(PlyJsonSpan word, PlyMoveSet moves) {
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    const char *name = ply_move_name(move);
    if (ply_moves_have(moves, move) && strlen(name) == ply_span_length(word) &&
        g_ascii_strncasecmp(word.start, name, strlen(name)) == 0)
      return move;
  }
  return PLY_NO_MOVE;
}

static const char *find_text(PlyJsonSpan span, const char *text) {
  return memmem(span.start, ply_span_length(span), text, strlen(text));
}

/* Some libraries write `{ "move": …`. */
static gboolean begins_object(PlyJsonSpan line) {
  gsize length = ply_span_length(line);
  return (length >= 2 && memcmp(line.start, "{\"", 2) == 0) ||
         (length >= 3 && memcmp(line.start, "{ \"", 3) == 0);
}

static gboolean has_move(PlyJsonSpan members) {
  for (PlyJsonSpan member, name, value; ply_span_next(&members, &member);)
    if (ply_span_split(member, &name, &value) && ply_span_is(name, "move"))
      return TRUE;
  return FALSE;
}

/* An object with no move of its own is log: an echo of the request, say. */
gboolean ply_reply_recognises(PlyJsonSpan line, PlyMoveSet moves) {
  PlyJsonSpan members;
  if (!begins_object(line))
    return ply_reply_find_move(line, moves) != PLY_NO_MOVE;
  return find_text(line, MOVE_KEY) && (!ply_span_open(line, '{', &members) || has_move(members));
}

const char *ply_reply_find_in(PlyJsonSpan line) {
  /* Each try may cross the whole line, so a line of many objects is not tried at them all. */
  int tries = 8;
  if (!find_text(line, MOVE_KEY))
    return NULL;
  for (PlyJsonSpan members; tries > 0 && (line.start = find_text(line, "{")); line.start++) {
    if (!begins_object(line))
      continue;
    if (ply_span_open(line, '{', &members) && has_move(members))
      return line.start;
    tries--;
  }
  return NULL;
}

/* NULL if json-c reads this word as it was meant. It knows C's `inf` and `nan` only by Python's
 * names, and would cap a whole number at 64 bits. */
static char *respell_word(PlyJsonSpan word) {
  gsize n_digits = strspn(word.start + (*word.start == '-'), "0123456789");
  if (n_digits >= INT64_DIGITS && n_digits + (*word.start == '-') == ply_span_length(word))
    return g_strdup_printf("%.*s.0", (int)ply_span_length(word), word.start);
  if (ply_span_is(word, "nan") || ply_span_is(word, "-nan"))
    return g_strdup("NaN");
  if (ply_span_is(word, "inf") || ply_span_is(word, "-inf"))
    return g_strdup(*word.start == '-' ? "-Infinity" : "Infinity");
  return NULL;
}

static void respell_numbers(GString *line) {
  g_autoptr(GString) out = NULL;
  const char *end = line->str + line->len, *copied = line->str;
  for (PlyJsonSpan word = {line->str}; word.start < end; word.start = word.end) {
    word.end = *word.start == '"' ? ply_span_skip_string(word.start, end)
                                  : word.start + MAX(strcspn(word.start, "\",:[]{} "), 1);
    g_autofree char *better = ply_span_length(word) >= 3 ? respell_word(word) : NULL;
    if (!better)
      continue;
    out = g_string_append_len(out ? out : g_string_new(NULL), copied, word.start - copied);
    g_string_append(out, better);
    copied = word.end;
  }
  if (!out)
    return;
  g_string_append_len(out, copied, end - copied);
  g_string_append_len(g_string_truncate(line, 0), out->str, (gssize)out->len);
}

json_object *ply_reply_parse(GString *line, PlyWarnings *warnings, GError **error) {
  if (line->str[0] != '{')
    return ply_json_new_text(line->str);
  respell_numbers(line);
  PlyJsonSpan whole = ply_span_of(line);
  g_autoptr(GError) refusal = NULL;
  json_object *root = NULL;
  if (ply_reply_weigh(whole) <= PLY_MAX_REPLY_BYTES)
    root = ply_json_parse(line->str, line->len, &refusal);
  else
    ply_fail(&refusal, _("It is not one JSON object with a “move”."));
  if (root)
    return root;
  g_autoptr(GString) rest = ply_reply_salvage(whole, refusal, warnings);
  if (!rest) {
    g_propagate_error(error, g_steal_pointer(&refusal));
    return NULL;
  }
  g_string_assign(line, rest->str);
  return ply_json_parse(line->str, line->len, error);
}
