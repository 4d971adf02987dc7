#include "bots/protocol/reply.h"

#include "bots/protocol/declaration.h"
#include "bots/protocol/drawing.h"
#include "bots/protocol/reply-tree.h"

#include <math.h>

#define MAX_CODE_LINES 200

/* By move; NAN where there is none. */
static void read_scores(PlyReply *reply, const PlyPart *owner, double scores[PLY_N_MOVES]) {
  PlyPart object = ply_part_member(owner, "scores");
  struct json_object_iter each;
  for (int move = 0; move < PLY_N_MOVES; move++)
    scores[move] = NAN;
  if (!ply_part_is_object(object))
    return;
  json_object_object_foreachC(object.json, each) {
    PlyPart score = ply_part_member(&object, each.key);
    PlyMove move = ply_reply_move(reply, score, each.key);
    if (move != PLY_NO_MOVE)
      scores[move] = ply_part_number(score);
  }
}

static void read_bounds(PlyReply *reply, PlyPart list) {
  for (guint i = 0, count = ply_part_count(list); i < count; i++) {
    PlyPart item = ply_part_item(&list, i);
    const char *name = ply_part_text(item);
    PlyMove move = name ? ply_reply_move(reply, item, name) : PLY_NO_MOVE;
    for (int option = 0; option < reply->decision->n_options; option++)
      if (reply->decision->options[option].move == move)
        reply->decision->options[option].is_bound = TRUE;
  }
}

static void read_values(PlyReply *reply, const PlyPart *owner) {
  PlyPart object = ply_part_member(owner, "values");
  struct json_object_iter each;
  if (!ply_part_is_object(object))
    return;
  json_object_object_foreachC(object.json, each) {
    double value = ply_part_number(ply_part_member(&object, each.key));
    if (!isnan(value))
      ply_trace_value(reply->trace, ply_reply_tidy(reply, each.key), value);
  }
}

static void read_queue(PlyReply *reply, PlyPart cells, void (*change)(PlyTrace *, int, int)) {
  double cell[2];
  for (guint i = 0, count = ply_part_count(cells); i < count; i++)
    if (ply_reply_cell(reply, ply_part_item(&cells, i), 2, cell))
      change(reply->trace, (int)cell[0], (int)cell[1]);
}

/* Counted from 1; 0 for none. */
static int read_line(PlyPart line, int n_lines) {
  if (n_lines == 0 && line.json)
    return ply_part_drop(line, _("It needs the reply to have “code”, a list of lines."));
  return ply_part_int(line, 1, n_lines, 0);
}

/* A step that is no object stays as an empty one, since nodes name steps by their place. */
static void read_step(PlyReply *reply, PlyPart step, int n_lines) {
  double scores[PLY_N_MOVES], cell[2];
  PlyPart focus = ply_part_member(&step, "focus"), option = ply_part_member(&step, "option");
  ply_part_is_object(step);
  PlyMove move = ply_reply_move(reply, option, ply_part_text(option));
  int level = ply_part_int(ply_part_member(&step, "level"), 0, G_MAXINT16, 0);
  int line = read_line(ply_part_member(&step, "line"), n_lines);
  ply_trace_step_about(reply->trace, line - 1, move, level);
  const char *remark = ply_reply_text(reply, ply_part_member(&step, "remark"));
  if (remark)
    ply_trace_remark(reply->trace, "%s", remark);
  read_scores(reply, &step, scores);
  for (move = 0; move < PLY_N_MOVES; move++)
    if (!isnan(scores[move]))
      ply_trace_score(reply->trace, move, scores[move]);
  if (focus.json && ply_reply_cell(reply, focus, 2, cell))
    ply_trace_focus(reply->trace, (int)cell[0], (int)cell[1]);
  read_queue(reply, ply_part_member(&step, "dequeue"), ply_trace_dequeue);
  read_queue(reply, ply_part_member(&step, "enqueue"), ply_trace_enqueue);
  read_values(reply, &step);
  ply_reply_draw(reply, &step);
}

/* Gives the number of lines. */
static int read_code(PlyReply *reply, PlyPart code) {
  guint count = ply_part_count(code);
  for (guint i = 0; i < count; i++) {
    PlyPart item = ply_part_item(&code, i);
    if (i >= MAX_CODE_LINES) {
      ply_part_drop(item, _("“code” may have %d lines at most."), MAX_CODE_LINES);
      continue;
    }
    const char *line = ply_reply_text(reply, item);
    ply_trace_add_code(reply->trace, line ? line : "");
  }
  return (int)MIN(count, MAX_CODE_LINES);
}

static void read_work(PlyReply *reply, const PlyPart *root) {
  PlyPart steps = ply_part_member(root, "steps");
  int n_lines = read_code(reply, ply_part_member(root, "code"));
  g_autoptr(PlyReplyTree) tree = ply_reply_tree_new(reply, root);
  guint count = ply_part_count(steps);
  for (guint i = 0; i < count; i++) {
    read_step(reply, ply_part_item(&steps, i), n_lines);
    ply_reply_tree_grow(tree, (int)i + 1);
  }
  if (count == 0)
    ply_reply_tree_grow(tree, 0);
}

static void read_cut(PlyReply *reply, PlyPart cut) {
  if (reply->trace && ply_trace_is_cut_short(reply->trace))
    ply_warn(cut.warnings,
             _("Part of the bot’s work was cut: a decision keeps %d named values, %d steps and %d "
               "drawn cells at most."),
             PLY_MAX_TRACE_VALUES, PLY_MAX_TRACE_STEPS, PLY_MAX_TRACE_SHAPES);
  const char *loss = ply_json_text(cut.json) ? ply_reply_text(reply, cut) : NULL;
  if (!loss && !ply_json_is_true(cut.json))
    return;
  ply_warn(cut.warnings, "%s", loss ? loss : _("The bot cut part of its work out of its reply."));
  ply_trace_cut_short(reply->trace);
}

/* These are about the bot, not its decision, so here they are only checked. */
static void check_wishes(const PlyPart *root) {
  PlyPart tell_end = ply_part_member(root, "tell_end");
  PlyDeclaration *declaration = ply_declaration_read(ply_part_member(root, "params"));
  g_clear_pointer(&declaration, ply_declaration_free);
  if (tell_end.json && isnan(ply_json_number(tell_end.json)))
    ply_part_drop(tell_end, _("It must be true or false."));
}

static void read_object(PlyReply *reply, const PlyPart *root) {
  double scores[PLY_N_MOVES];
  const char *note = ply_reply_text(reply, ply_part_member(root, "note"));
  double nodes = ply_part_number(ply_part_member(root, "nodes"));
  ply_part_is_object(reply->legends);
  read_scores(reply, root, scores);
  read_work(reply, root);
  read_values(reply, root);
  ply_reply_draw(reply, root);
  read_cut(reply, ply_part_member(root, "cut"));
  check_wishes(root);
  for (int i = 0; i < reply->decision->n_options; i++)
    reply->decision->options[i].score = scores[reply->decision->options[i].move];
  read_bounds(reply, ply_part_member(root, "at_most"));
  ply_reply_colour_choice(reply);
  reply->decision->nodes = nodes > 0 ? (guint64)MIN(nodes, 1e15) : 0;
  if (note)
    ply_trace_reason(reply->trace, "%s", note);
}

gboolean ply_reply_read(json_object *root, const PlyRequest *request, PlyDecision *decision,
                        PlyWarnings *warnings, GError **error) {
  gboolean is_object = json_object_is_type(root, json_type_object);
  json_object *move = is_object ? ply_json_member(root, "move") : root;
  const char *name = ply_json_text(move) ? ply_json_text(move) : ply_json_line(move);
  decision->turn.move = ply_reply_parse_move(request->state, name, error);
  if (decision->turn.move == PLY_NO_MOVE)
    return FALSE;
  if (!is_object || json_object_object_length(root) == 1)
    return TRUE;
  PlyPart whole = {root, warnings};
  g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
  g_autoptr(GPtrArray) layers = g_ptr_array_new();
  g_autoptr(GPtrArray) regions = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_autoptr(GArray) tinted = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GHashTable) badges = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GPtrArray) node_layers = g_ptr_array_new();
  g_autoptr(PlyTree) value_names = ply_tree_new(request->seat);
  PlyReply reply = {.state = request->state,
                    .seat = request->seat,
                    .trace = request->trace,
                    .decision = decision,
                    .texts = texts,
                    .legends = ply_part_member(&whole, "layers"),
                    .layers = layers,
                    .regions = regions,
                    .tinted = tinted,
                    .badges = badges,
                    .node_layers = node_layers,
                    .value_names = value_names};
  read_object(&reply, &whole);
  return TRUE;
}
