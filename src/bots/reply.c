#include "bots/reply.h"

#include "core/text.h"

#include <math.h>

static PlyMove find_move(const char *text, gsize length, PlyMoveSet moves) {
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    const char *name = ply_move_name(move);
    if (ply_moves_have(moves, move) && strlen(name) == length &&
        g_ascii_strncasecmp(text, name, length) == 0)
      return move;
  }
  return PLY_NO_MOVE;
}

gboolean ply_reply_recognises(const char *line, gsize length, PlyMoveSet moves) {
  if (length < 2 || line[0] != '{')
    return find_move(line, length, moves) != PLY_NO_MOVE;
  /* Some libraries write `{ "move": …`; a printed map that merely looks so stays log. */
  return line[1] == '"' || (length > 2 && line[1] == ' ' && line[2] == '"' &&
                            memmem(line, length, "\"move\"", strlen("\"move\"")));
}

char *ply_reply_list_moves(PlyMoveSet moves) {
  const char *names[PLY_N_MOVES + 1] = {0};
  int count = 0;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (ply_moves_have(moves, move))
      names[count++] = ply_move_name(move);
  return ply_text_alternatives(names);
}

static gboolean read_move(const PlyState *state, const char *text, PlyMove *move, GError **error) {
  g_autofree char *name = ply_text_trim(text);
  *move = find_move(name, strlen(name), state->game->moves);
  if (*move != PLY_NO_MOVE)
    return TRUE;
  g_autofree char *quoted = ply_text_excerpt(text);
  g_autofree char *moves = ply_reply_list_moves(state->game->moves);
  return ply_fail(error, _("Unknown move “%s”. Write %s."), quoted, moves);
}

static const char *tidy(PlyReply *reply, const char *text) {
  g_autoptr(GString) line = g_string_new(text);
  if (g_utf8_strlen(text, -1) > PLY_MAX_REPLY_TEXT) {
    g_string_truncate(line, (gsize)(g_utf8_offset_to_pointer(text, PLY_MAX_REPLY_TEXT) - text));
    g_string_append(line, "…");
  }
  for (char *at = line->str; *at; at++)
    if (g_ascii_iscntrl(*at))
      *at = ' ';
  return g_string_chunk_insert_const(reply->texts, line->str);
}

gboolean ply_reply_get_text(PlyReply *reply, JsonObject *object, const char *name,
                            const char **text, GError **error) {
  const char *found = NULL;
  if (!PLY_JSON_GET(text, object, name, &found, error))
    return FALSE;
  if (found && *found)
    *text = tidy(reply, found);
  return TRUE;
}

gboolean ply_reply_get_move(PlyReply *reply, JsonObject *object, const char *name, PlyMove *move,
                            GError **error) {
  const char *text = NULL;
  return PLY_JSON_GET(text, object, name, &text, error) &&
         (!text || read_move(reply->state, text, move, error));
}

/* By move; NAN where there is none. */
static gboolean read_scores(PlyReply *reply, JsonObject *owner, double scores[PLY_N_MOVES],
                            GError **error) {
  JsonObject *object = NULL;
  for (int move = 0; move < PLY_N_MOVES; move++)
    scores[move] = NAN;
  if (!PLY_JSON_GET(object, owner, "scores", &object, error))
    return FALSE;
  g_autoptr(GList) names = object ? json_object_get_members(object) : NULL;
  for (GList *name = names; name; name = name->next) {
    PlyMove move;
    if (!read_move(reply->state, name->data, &move, error) ||
        !ply_json_to_number(ply_json_member(object, name->data), ply_move_name(move), &scores[move],
                            error)) {
      g_prefix_error(error, "scores: ");
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean read_values(PlyReply *reply, JsonObject *owner, GError **error) {
  JsonObject *object = NULL;
  if (!PLY_JSON_GET(object, owner, "values", &object, error))
    return FALSE;
  g_autoptr(GList) names = object ? json_object_get_members(object) : NULL;
  for (GList *name = names; name; name = name->next) {
    const char *shown = tidy(reply, name->data);
    double value = NAN;
    if (!ply_json_to_number(ply_json_member(object, name->data), shown, &value, error)) {
      g_prefix_error(error, "values: ");
      return FALSE;
    }
    if (!isnan(value))
      ply_trace_value(reply->trace, shown, value);
  }
  return TRUE;
}

static gboolean read_queue(PlyReply *reply, JsonObject *step, const char *name,
                           void (*change)(PlyTrace *, int, int), GError **error) {
  JsonArray *cells = NULL;
  if (!PLY_JSON_GET(list, step, name, &cells, error))
    return FALSE;
  for (guint i = 0; i < ply_json_count(cells); i++) {
    double cell[2];
    if (!ply_reply_read_cell(reply, json_array_get_element(cells, i), 2, cell, error))
      return ply_json_blame(name, i, error);
    change(reply->trace, (int)cell[0], (int)cell[1]);
  }
  return TRUE;
}

static gboolean read_step(PlyReply *reply, JsonNode *node, int n_lines, GError **error) {
  JsonObject *step = NULL;
  int line = 0, level = 0;
  PlyMove option = PLY_NO_MOVE;
  const char *remark = NULL;
  double scores[PLY_N_MOVES], focus[2];
  if (!ply_json_to_object(node, "step", &step, error))
    return FALSE;
  if (n_lines == 0 && ply_json_member(step, "line"))
    return ply_fail(error, _("“line” needs the reply to have “code”, a list of lines."));
  if (!PLY_JSON_GET(int, step, "line", 1, n_lines, &line, error) ||
      !PLY_JSON_GET(int, step, "level", 0, G_MAXINT16, &level, error) ||
      !ply_reply_get_move(reply, step, "option", &option, error) ||
      !ply_reply_get_text(reply, step, "remark", &remark, error) ||
      !read_scores(reply, step, scores, error))
    return FALSE;

  ply_trace_group(reply->trace, option, level);
  ply_trace_step(reply->trace, line - 1);
  if (remark)
    ply_trace_remark(reply->trace, "%s", remark);
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (!isnan(scores[move]))
      ply_trace_score(reply->trace, move, scores[move]);
  JsonNode *cell = ply_json_member(step, "focus");
  if (cell && !ply_reply_read_cell(reply, cell, 2, focus, error))
    return FALSE;
  if (cell)
    ply_trace_focus(reply->trace, (int)focus[0], (int)focus[1]);
  return read_queue(reply, step, "dequeue", ply_trace_dequeue, error) &&
         read_queue(reply, step, "enqueue", ply_trace_enqueue, error) &&
         read_values(reply, step, error) && ply_reply_draw(reply, step, error);
}

static gboolean read_code(PlyReply *reply, JsonArray *code, GError **error) {
  if (ply_json_count(code) > PLY_MAX_REPLY_CODE)
    return ply_fail(error, _("“code” may have %d lines at most."), PLY_MAX_REPLY_CODE);
  for (guint i = 0; i < ply_json_count(code); i++) {
    const char *line = NULL;
    if (!ply_json_to_text(json_array_get_element(code, i), "line", &line, error))
      return ply_json_blame("code", i, error);
    ply_trace_add_code(reply->trace, tidy(reply, line));
  }
  return TRUE;
}

static gboolean read_work(PlyReply *reply, JsonObject *root, GError **error) {
  JsonArray *code = NULL, *steps = NULL;
  if (!PLY_JSON_GET(list, root, "code", &code, error) ||
      !PLY_JSON_GET(list, root, "steps", &steps, error) || !read_code(reply, code, error))
    return FALSE;
  g_autoptr(PlyReplyTree) tree = ply_reply_tree_new(reply, root, ply_json_count(steps), error);
  if (!tree)
    return FALSE;
  for (guint i = 0; i < ply_json_count(steps); i++) {
    if (!read_step(reply, json_array_get_element(steps, i), (int)ply_json_count(code), error))
      return ply_json_blame("steps", i, error);
    ply_reply_tree_grow(tree, (int)i + 1);
  }
  ply_reply_tree_finish(tree);
  return TRUE;
}

static gboolean read_object(PlyReply *reply, JsonObject *root, GError **error) {
  const char *note = NULL;
  double scores[PLY_N_MOVES], nodes = 0;
  if (!ply_json_member(root, "move"))
    return ply_fail(error, _("It has no “move”. Add one, as in {\"move\":\"up\"}; other JSON "
                             "belongs on standard error."));
  if (!ply_reply_get_move(reply, root, "move", &reply->decision->turn.move, error) ||
      !ply_reply_get_text(reply, root, "note", &note, error) ||
      !PLY_JSON_GET(number, root, "nodes", &nodes, error) ||
      !PLY_JSON_GET(object, root, "layers", &reply->legends, error) ||
      !read_scores(reply, root, scores, error) || !read_work(reply, root, error) ||
      !read_values(reply, root, error) || !ply_reply_draw(reply, root, error))
    return FALSE;
  for (int i = 0; i < reply->decision->n_options; i++)
    reply->decision->options[i].score = scores[reply->decision->options[i].move];
  ply_reply_colour_choice(reply);
  reply->decision->nodes = (guint64)CLAMP(nodes, 0, 1e15);
  if (ply_json_is_true(ply_json_member(root, "cut")))
    ply_trace_cut_short(reply->trace);
  if (note)
    ply_trace_reason(reply->trace, "%s", note);
  return TRUE;
}

gboolean ply_reply_read(const char *text, gsize length, const PlyRequest *request,
                        PlyDecision *decision, GError **error) {
  decision->turn.move = find_move(text, length, request->state->game->moves);
  if (decision->turn.move != PLY_NO_MOVE)
    return TRUE;
  g_autoptr(JsonNode) root = ply_json_parse(text, length, error);
  if (!root)
    return FALSE;
  g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
  g_autoptr(GPtrArray) layers = g_ptr_array_new();
  g_autoptr(GPtrArray) regions = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_autoptr(GArray) tinted = g_array_new(FALSE, FALSE, sizeof(guint));
  PlyReply reply = {.state = request->state,
                    .seat = request->seat,
                    .trace = request->trace,
                    .decision = decision,
                    .texts = texts,
                    .layers = layers,
                    .regions = regions,
                    .tinted = tinted};
  return read_object(&reply, json_node_get_object(root), error);
}
