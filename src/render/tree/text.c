#include "render/tree/text.h"

#include "base/text.h"
#include "render/tree/diagram.h"

/* Telling more siblings apart would cost the square of their number. */
#define MAX_SIBLINGS_COMPARED 8

/* With the digits that tell it from its siblings'. A `column` of -1 is the score. */
static char *number_text(const PlyDiagram *diagram, guint32 slot, int column, double number) {
  /* Selection keeps siblings' UCBs all but equal, so telling them apart would take many digits. */
  if (ply_diagram_has_playouts(diagram) && column >= 0 &&
      column == ply_tree_find_column(diagram->tree, "ucb"))
    return g_strdup_printf("%.2f", number);
  double siblings[MAX_SIBLINGS_COMPARED + 1] = {number};
  int count = 1;
  if (slot != 0 && number != round(number)) {
    guint32 parent = ply_slot_parent(diagram, slot);
    PLY_FOR_CHILDREN (child, diagram, parent) {
      if (count <= MAX_SIBLINGS_COMPARED)
        siblings[count++] =
            column < 0 ? ply_slot_score(diagram, child) : ply_slot_value(diagram, child, column);
    }
  }
  return ply_text_typeset(ply_text_score_among(number, siblings, count));
}

char *ply_slot_score_text(const PlyDiagram *diagram, guint32 slot) {
  double score = ply_slot_score(diagram, slot);
  if (isnan(score))
    return NULL;
  guint bound = ply_slot_marks(diagram, slot) & (PLY_NODE_UPPER | PLY_NODE_LOWER);
  g_autofree char *number = number_text(diagram, slot, -1, score);
  return g_strconcat(bound == PLY_NODE_UPPER   ? "≤\u2009"
                     : bound == PLY_NODE_LOWER ? "≥\u2009"
                                               : "",
                     number, NULL);
}

static char *list_values(const PlyDiagram *diagram, guint32 slot, guint hidden, const char *equals,
                         const char *separator) {
  GString *text = g_string_new(NULL);
  for (int column = 0; column < diagram->tree->n_columns; column++) {
    double value = ply_slot_value(diagram, slot, column);
    if (isnan(value) || (hidden & 1U << column))
      continue;
    g_autofree char *number = number_text(diagram, slot, column, value);
    const char *name = diagram->tree->columns[column].name;
    g_string_append_printf(text, "%s%s%s%s%s", text->len > 0 ? separator : "",
                           g_str_equal(name, "taken") ? _("taken") : ply_value_symbol(name), equals,
                           value == INFINITY ? "+" : "", number);
  }
  return g_string_free(text, text->len == 0);
}

static guint column_bit(const PlyDiagram *diagram, const char *name) {
  int column = ply_tree_find_column(diagram->tree, name);
  return column >= 0 ? 1U << column : 0;
}

/* After playouts, a node's score already tells its wins. */
static guint hidden_values(const PlyDiagram *diagram) {
  guint told = column_bit(diagram, "wins") | column_bit(diagram, "reward");
  return diagram->options.hidden_values | (ply_diagram_has_playouts(diagram) ? told : 0);
}

char *ply_slot_values_text(const PlyDiagram *diagram, guint32 slot, const char *separator) {
  return list_values(diagram, slot, hidden_values(diagram), " ", separator);
}

/* A circle holds its visits, and has little room beside it. */
char *ply_slot_values_block(const PlyDiagram *diagram, guint32 slot) {
  if (ply_diagram_has_playouts(diagram))
    return list_values(diagram, slot, hidden_values(diagram) | column_bit(diagram, "visits"), "\n",
                       "\n");
  return list_values(diagram, slot, hidden_values(diagram),
                     diagram->has_opponent ? "\u2009=\u2009" : " ", "\n");
}

const char *ply_side_name(PlyNodeSide side) {
  /* Translators: a level of a tree where the move is drawn at random. Keep it short. */
  return side == PLY_SIDE_CHANCE ? _("CHANCE")
         : side == PLY_SIDE_MAX  ? "MAX"
         : side == PLY_SIDE_MIN  ? "MIN"
                                 : NULL;
}

double ply_side_room(const PlyDiagram *diagram) {
  PlyNodeSide side = ply_side_of(diagram, TRUE);
  return side == PLY_SIDE_CHANCE ? 54 : side == PLY_SIDE_MIN ? 30 : 0;
}

char *ply_slot_label(const PlyDiagram *diagram, guint32 slot) {
  guint marks = ply_slot_marks(diagram, slot);
  g_autofree char *score = ply_slot_score_text(diagram, slot);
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

char *ply_fold_label(const PlyDiagram *diagram, guint32 slot) {
  guint32 count = ply_slot_count_below(diagram, slot);
  if (count < 1000)
    return g_strdup_printf("+%u", count);
  /* Translators: how many nodes a fold hides, in thousands or millions. Keep it very short. */
  return count < 999500 ? g_strdup_printf(_("+%uk"), (count + 500) / 1000)
                        : g_strdup_printf(_("+%uM"), (count + 500000) / 1000000);
}

char *ply_level_label(const PlyDiagram *diagram, guint level) {
  g_autofree char *tick = g_strdup_printf(_("tick +%u"), diagram->levels[level].tick);
  return g_strjoin(" · ", tick, ply_side_name(ply_level_side(diagram, level)), NULL);
}

static void describe_marks(GString *text, guint marks, gboolean is_map) {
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
  if (is_map && marks & PLY_NODE_PRUNED) {
    g_string_append_printf(text, " %s", _("A cheaper path to its cell took its place."));
    return;
  }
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
  gboolean is_map = diagram->tree->is_map;
  if (slot == 0)
    g_string_append(text, is_map ? _("The start of the search.") : _("The position on the board."));
  else if (is_map)
    g_string_printf(text, _("Move %u of a path: %s."), tick, ply_move_phrase(data->move));
  else if (diagram->has_opponent)
    g_string_printf(text, _("Tick %u, player %d: %s."), tick, data->seat + 1,
                    ply_move_phrase(data->move));
  else
    g_string_printf(text, _("Tick %u: %s."), tick, ply_move_phrase(data->move));

  g_autofree char *score = ply_slot_score_text(diagram, slot);
  if (score)
    g_string_append_printf(g_string_append_c(text, ' '), _("Score: %s."), score);
  describe_marks(text, slot == 0 ? 0 : ply_slot_marks(diagram, slot), is_map);
  if (ply_slot_alarm(diagram, slot) == PLY_ALARM_HERE)
    g_string_append_printf(text, " %s", _("The audit finds a problem here."));
  guint32 below = ply_slot_count_below(diagram, slot);
  if (below > 0)
    g_string_append_printf(g_string_append_c(text, ' '),
                           ngettext("%'u node lies under it.", "%'u nodes lie under it.", below),
                           below);
  g_autofree char *values = list_values(diagram, slot, 0, " = ", ", ");
  if (values)
    g_string_append_printf(text, "\n%s", values);
  if (ply_slot_note(diagram, slot))
    g_string_append_printf(text, "\n%s", ply_slot_note(diagram, slot));
  return g_string_free(text, FALSE);
}
