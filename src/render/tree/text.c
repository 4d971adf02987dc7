#include "render/tree/text.h"

#include "base/text.h"
#include "render/tree/diagram.h"

/* "≥ 33.3", or NULL if it has none. */
static char *score_text(const PlyDiagram *diagram, guint32 slot) {
  double score = ply_slot_score(diagram, slot);
  if (isnan(score))
    return NULL;
  guint bound = ply_slot_marks(diagram, slot) & (PLY_NODE_UPPER | PLY_NODE_LOWER);
  g_autofree char *number = ply_text_score(score);
  return g_strconcat(bound == PLY_NODE_UPPER   ? "≤\u2009"
                     : bound == PLY_NODE_LOWER ? "≥\u2009"
                                               : "",
                     number, NULL);
}

char *ply_slot_label(const PlyDiagram *diagram, guint32 slot) {
  guint marks = ply_slot_marks(diagram, slot);
  g_autofree char *score = score_text(diagram, slot);
  /* Against an opponent a collision still has a score, and that score may be the one to rise. */
  gboolean is_scored = score && (diagram->has_opponent || !(marks & PLY_NODE_FATAL));
  GString *label = g_string_new(ply_move_arrow(ply_slot_node(diagram, slot)->move));
  if (marks & PLY_NODE_PRUNED)
    return g_string_free(g_string_append(label, " ✂"), FALSE);
  if (marks & PLY_NODE_FATAL)
    g_string_append(label, " ✕");
  if (is_scored)
    g_string_append_printf(label, " %s", score);
  return g_string_free(label, FALSE);
}

char *ply_level_label(const PlyDiagram *diagram, guint level) {
  guint tick = diagram->levels[level].tick;
  if (!diagram->has_opponent)
    return g_strdup_printf(_("tick +%u"), tick);
  return g_strdup_printf(
      diagram->levels[level].minimises ? _("tick +%u · min") : _("tick +%u · max"), tick);
}

static void describe_marks(GString *text, guint marks) {
  static const struct {
    PlyNodeFlags flag;
    const char *sentence;
  } sentences[] = {
      {PLY_NODE_FATAL, N_("It collides.")},
      {PLY_NODE_PRIZE, N_("It eats the apple.")},
      {PLY_NODE_BEST, N_("It lies on the best line.")},
      {PLY_NODE_DEAD_END, N_("It is a dead end: no line through it counts.")},
      {PLY_NODE_PRUNED, N_("It was pruned without being searched.")},
  };
  if (marks & PLY_NODE_FATAL)
    marks &= ~PLY_NODE_DEAD_END;
  for (guint i = 0; i < G_N_ELEMENTS(sentences); i++)
    if (marks & sentences[i].flag)
      g_string_append_printf(text, " %s", _(sentences[i].sentence));
}

char *ply_diagram_describe(const PlyDiagram *diagram, guint32 node) {
  guint32 slot = ply_slot_of(diagram, node);
  if (slot == PLY_NO_SLOT)
    return g_strdup("");
  const PlyNode *data = ply_slot_node(diagram, slot);
  guint tick = diagram->levels[ply_slot_level(diagram, slot)].tick;
  GString *text = g_string_new(NULL);
  if (slot == 0)
    g_string_append(text, _("The position on the board."));
  else if (diagram->has_opponent)
    g_string_printf(text, _("Tick %u, player %d: %s."), tick, data->seat + 1,
                    ply_move_phrase(data->move));
  else
    g_string_printf(text, _("Tick %u: %s."), tick, ply_move_phrase(data->move));

  g_autofree char *score = score_text(diagram, slot);
  if (score)
    g_string_append_printf(g_string_append_c(text, ' '), _("Score: %s."), score);
  describe_marks(text, slot == 0 ? 0 : ply_slot_marks(diagram, slot));
  guint32 hidden = ply_slot_is_open(diagram, slot) ? 0 : ply_slot_count_below(diagram, slot);
  if (hidden > 0)
    g_string_append_printf(
        g_string_append_c(text, ' '),
        ngettext("%u node is folded under it.", "%u nodes are folded under it.", hidden), hidden);
  if (ply_slot_note(diagram, slot))
    g_string_append_printf(text, "\n%s", ply_slot_note(diagram, slot));
  return g_string_free(text, FALSE);
}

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

static void append_node(GString *out, const PlyDiagram *diagram, guint32 slot) {
  guint marks = ply_slot_marks(diagram, slot);
  const PlyNode *node = ply_slot_node(diagram, slot);
  g_autofree char *own = ply_slot_label(diagram, slot);
  g_autoptr(GString) label = g_string_new(own);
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
  return g_string_free(g_string_append(out, "}\n"), FALSE);
}
