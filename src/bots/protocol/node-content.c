#include "bots/protocol/node-content.h"

#include "base/text.h"
#include "bots/protocol/drawing.h"

#include <math.h>

float ply_reply_node_number(PlyPart part) {
  double number = ply_part_number(part);
  return (float)(isinf(number) ? number : CLAMP(number, -G_MAXFLOAT, G_MAXFLOAT));
}

/* `taken` has a bit for each name that this node has given. */
static gboolean claim_name(PlyReply *reply, PlyPart value, const char *name, guint *taken) {
  if (!*name)
    return ply_part_drop(value, _("A value needs a name, such as “visits”."));
  if (g_utf8_strlen(name, -1) > PLY_MAX_VALUE_NAME)
    return ply_part_drop(value, _("Shorten its name to %d characters at most."),
                         PLY_MAX_VALUE_NAME);
  int column = ply_tree_set_value(reply->value_names, 0, name, 0);
  if (column < 0)
    return ply_part_drop(value,
                         _("The values in a tree may have %d names at most. Use the same names on "
                           "every node, and put the rest in “note”."),
                         PLY_MAX_NODE_VALUES);
  if (*taken & 1U << column)
    return ply_part_drop(value,
                         _("Its name counts as “%s”, which this node has already. Rename one."),
                         reply->value_names->columns[column].name);
  *taken |= 1U << column;
  return TRUE;
}

void ply_reply_node_values(PlyReply *reply, const PlyPart *owner, guint32 node) {
  PlyPart object = ply_part_member(owner, "values");
  struct json_object_iter each;
  guint taken = 0;
  if (!object.json)
    return;
  if (!json_object_is_type(object.json, json_type_object)) {
    ply_part_drop(object, _("Write it as names and numbers, like this: %s."), "{\"visits\": 12}");
    return;
  }
  json_object_object_foreachC(object.json, each) {
    PlyPart value = ply_part_member(&object, each.key);
    float number = ply_reply_node_number(value);
    g_autofree char *name = ply_text_trim(ply_reply_tidy(reply, each.key));
    if (!isnan(number) && claim_name(reply, value, name, &taken))
      ply_trace_node_value(reply->trace, node, name, number);
  }
}

void ply_reply_node_content(PlyReply *reply, const PlyPart *owner, guint32 node) {
  const char *note = ply_reply_text(reply, ply_part_member(owner, "note"));
  if (note)
    ply_trace_note(reply->trace, node, "%s", note);
  ply_reply_node_values(reply, owner, node);
  ply_reply_draw_for(reply, owner, node);
}
