/* A tree in Graphviz's language. */
#include "render/tree/diagram.h"
#include "render/tree/text.h"

/* Graphviz reads backslash escapes, and HTML entities too. */
static void append_quoted(GString *out, const char *text) {
  g_string_append_c(out, '"');
  for (const char *c = text; *c; c++) {
    if (*c == '"' || *c == '\\')
      g_string_append_c(out, '\\');
    if (*c == '\n')
      g_string_append(out, "\\n");
    else if (*c == '&')
      g_string_append(out, "&amp;");
    else
      g_string_append_c(out, g_ascii_iscntrl(*c) ? ' ' : *c);
  }
  g_string_append_c(out, '"');
}

static guint32 dot_colour(PlyRole role) {
  return ply_colour_pack(ply_palette_fill(PLY_THEME_LIGHT, role));
}

static void append_alarm(GString *out, const PlyDiagram *diagram, guint32 slot) {
  PlyAlarm alarm = ply_slot_alarm(diagram, slot);
  if (alarm < (ply_slot_is_open(diagram, slot) ? PLY_ALARM_HERE : PLY_ALARM_BELOW))
    return;
  const PlyProblem *problem = ply_tree_problem_from(diagram->tree, diagram->slots[slot].node);
  g_autofree char *label = g_strconcat(
      "! ", alarm == PLY_ALARM_HERE ? ply_problem_label(problem) : _("A problem lies below"), NULL);
  g_string_append_printf(out, "  n%u [xlabel=", (guint)diagram->slots[slot].node);
  append_quoted(out, label);
  g_string_append_printf(out, ", fontcolor=\"#%06x\", fillcolor=white, penwidth=3];\n",
                         dot_colour(PLY_ROLE_DANGER));
}

static void append_node(GString *out, const PlyDiagram *diagram, guint32 slot) {
  guint marks = ply_slot_marks(diagram, slot);
  const PlyNode *node = ply_slot_node(diagram, slot);
  g_autofree char *own = ply_slot_label(diagram, slot);
  g_autoptr(GString) label = g_string_new(own);
  g_string_replace(label, "−", "-", 0); /* scripts read these scores */
  if (!ply_slot_is_open(diagram, slot) && ply_slot_has_children(diagram, slot))
    g_string_append_printf(label, " (+%u)", ply_slot_count_below(diagram, slot));
  if (ply_slot_note(diagram, slot))
    g_string_append_printf(label, "\n%s", ply_slot_note(diagram, slot));

  guint32 id = diagram->slots[slot].node;
  g_string_append_printf(out, "  n%u [label=", id);
  append_quoted(out, label->str);
  g_string_append_printf(out, ", style=\"%s%s\"",
                         node->seat == diagram->tree->seat ? "rounded," : "",
                         marks & PLY_NODE_BEST                           ? "filled"
                         : marks & (PLY_NODE_PRUNED | PLY_NODE_DEAD_END) ? "dashed"
                                                                         : "solid");
  if (marks & PLY_NODE_BEST)
    g_string_append_printf(out, ", color=\"#%06x\", fontcolor=white", dot_colour(PLY_ROLE_CHOSEN));
  else if (marks & (PLY_NODE_FATAL | PLY_NODE_DEAD_END))
    g_string_append_printf(out, ", color=\"#%06x\"", dot_colour(PLY_ROLE_DANGER));
  if (marks & PLY_NODE_PRIZE)
    g_string_append(out, ", peripheries=2");
  g_string_append_printf(out, "];\n  n%u -> n%u%s;\n", node->parent, id,
                         marks & PLY_NODE_BEST ? " [penwidth=3]" : "");
}

char *ply_diagram_to_dot(const PlyDiagram *diagram, const char *title) {
  GString *out = g_string_new("digraph tree {\n  rankdir=LR;\n  ordering=out;\n");
  if (title) {
    g_string_append(out, "  labelloc=t;\n  label=");
    append_quoted(out, title);
    g_string_append(out, ";\n");
  }
  g_string_append(out, "  node [shape=box, fontname=Sans];\n  edge [arrowhead=none];\n"
                       "  n0 [label=\"\", shape=circle, width=0.25, style=filled];\n");
  for (guint32 slot = 1; slot < diagram->n_slots; slot++)
    if (ply_slot_has(diagram, slot, PLY_SLOT_SHOWN))
      append_node(out, diagram, slot);
  for (guint32 slot = 0; diagram->alarms && slot < diagram->n_slots; slot++)
    if (ply_slot_has(diagram, slot, PLY_SLOT_SHOWN))
      append_alarm(out, diagram, slot);
  return g_string_free(g_string_append(out, "}\n"), FALSE);
}
