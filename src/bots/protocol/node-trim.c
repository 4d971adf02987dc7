#include "bots/protocol/node-trim.h"

#include "bots/protocol/piece.h"
#include "model/trace/tree.h"

#include <math.h>

/* What a node's updates come to. They are parsed one at a time, since there may be millions. */
typedef struct {
  json_object *values;
  json_object *steps; /* by name: the step that gave the value */
  json_object *score;
  int score_step;
} Outcome;

static json_object *parse(PlyJsonSpan text) {
  gboolean fits = ply_reply_weigh(text) <= PLY_MAX_MEMBER_BYTES;
  return fits ? ply_json_parse(text.start, ply_span_length(text), NULL) : NULL;
}

/* It keeps one name too many, which the reader then warns of. */
static void take_values(Outcome *outcome, json_object *values, int step) {
  struct json_object_iter each;
  if (!json_object_is_type(values, json_type_object))
    return;
  json_object_object_foreachC(values, each) {
    json_object *since = ply_json_member(outcome->steps, each.key);
    if (!each.val || (since ? step < json_object_get_int(since)
                            : json_object_object_length(outcome->steps) > PLY_MAX_NODE_VALUES))
      continue;
    json_object_object_add(outcome->values, each.key, json_object_get(each.val));
    json_object_object_add(outcome->steps, each.key, json_object_new_int(step));
  }
}

static void take_updates(Outcome *outcome, PlyJsonSpan updates) {
  PlyJsonSpan items, item;
  if (!ply_span_open(updates, '[', &items))
    return;
  while (ply_span_next(&items, &item)) {
    g_autoptr(json_object) update = parse(item);
    json_object *score = ply_json_member(update, "score");
    int step = G_MAXINT;
    ply_json_to_int(ply_json_member(update, "step"), 0, G_MAXINT, &step);
    take_values(outcome, ply_json_member(update, "values"), step);
    if (isnan(ply_json_number(score)) || step < outcome->score_step)
      continue;
    json_object_put(outcome->score);
    outcome->score = json_object_get(score);
    outcome->score_step = step;
  }
}

static void append_member(GString *out, const char *name, json_object *value) {
  g_string_append_printf(out, "%s\"%s\":%s", out->len > 1 ? "," : "", name, ply_json_line(value));
}

typedef struct {
  PlyJsonSpan values, updates;
  gboolean has_score;
} Dropped;

static void append_outcome(GString *out, const Dropped *dropped, PlyNodeDetail detail) {
  g_autoptr(json_object) values = json_object_new_object();
  g_autoptr(json_object) steps = json_object_new_object();
  g_autoptr(json_object) first = dropped->values.start ? parse(dropped->values) : NULL;
  Outcome outcome = {values, steps};
  take_values(&outcome, first, 0);
  take_updates(&outcome, dropped->updates);
  if (outcome.score && !dropped->has_score)
    append_member(out, "score", outcome.score);
  if (detail == PLY_DETAIL_VALUES && json_object_object_length(values) > 0)
    append_member(out, "values", values);
  json_object_put(outcome.score);
}

static gboolean is_kept(PlyJsonSpan member, PlyNodeDetail detail, Dropped *dropped) {
  PlyJsonSpan name, value;
  if (!ply_span_split(member, &name, &value))
    return TRUE;
  dropped->has_score |= ply_span_is(name, "score") && !ply_span_is(value, "null");
  if (detail < PLY_DETAIL_UPDATES && ply_span_is(name, "values"))
    dropped->values = value;
  else if (detail < PLY_DETAIL_UPDATES && ply_span_is(name, "updates"))
    dropped->updates = value;
  else
    return detail == PLY_DETAIL_DRAWINGS || !ply_span_is(name, "draw");
  return FALSE;
}

gboolean ply_node_may_have_details(PlyJsonSpan node) {
  static const char *const names[] = {"\"values\"", "\"updates\"", "\"draw\""};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    if (memmem(node.start, ply_span_length(node), names[i], strlen(names[i])))
      return TRUE;
  return FALSE;
}

GString *ply_node_trim(PlyJsonSpan node, PlyNodeDetail detail) {
  PlyJsonSpan members, member;
  if (!ply_span_open(node, '{', &members))
    return g_string_new_len(node.start, (gssize)ply_span_length(node));
  GString *out = g_string_new("{");
  Dropped dropped = {0};
  while (ply_span_next(&members, &member))
    if (is_kept(member, detail, &dropped))
      ply_piece_append(out, member);
  if (dropped.updates.start) {
    append_outcome(out, &dropped, detail);
  } else if (dropped.values.start && detail == PLY_DETAIL_VALUES) {
    g_string_append(out, out->len > 1 ? ",\"values\":" : "\"values\":");
    g_string_append_len(out, dropped.values.start, (gssize)ply_span_length(dropped.values));
  }
  return g_string_append_c(out, '}');
}
