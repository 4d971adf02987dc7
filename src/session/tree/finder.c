#include "session/tree/finder.h"

#include "document/condition/condition.h"

#include <math.h>

typedef enum { SCORE, OWN, DEPTH, TICK, NODES, PLAYER, X, Y, LEAF, UNSOUND, FLAG } Fact;

static const struct {
  const char *name;
  Fact fact;
  PlyNodeFlags flag;
} facts[] = {
    {"score", SCORE},
    {"own", OWN},
    {"depth", DEPTH},
    {"tick", TICK},
    {"nodes", NODES},
    {"player", PLAYER},
    {"x", X},
    {"y", Y},
    {"leaf", LEAF},
    {"unsound", UNSOUND},
    {"best", FLAG, PLY_NODE_BEST},
    {"fatal", FLAG, PLY_NODE_FATAL},
    {"prize", FLAG, PLY_NODE_PRIZE},
    {"dead_end", FLAG, PLY_NODE_DEAD_END},
    {"pruned", FLAG, PLY_NODE_PRUNED},
};

typedef struct {
  const PlyTree *tree;
  const PlyMoment *moment;
  PlyCondition *condition;
  const PlyNodeFacts *node;
} Search;

GArray *ply_node_names(const PlyTree *tree) {
  GArray *names = g_array_new(FALSE, FALSE, sizeof(PlyName));
  for (int column = 0; column < tree->n_columns; column++)
    g_array_append_vals(names, &(PlyName){tree->columns[column].name}, 1);
  for (gsize i = 0; i < G_N_ELEMENTS(facts); i++)
    if (ply_tree_find_column(tree, facts[i].name) < 0)
      g_array_append_vals(names, &(PlyName){facts[i].name}, 1);
  return names;
}

static double get_fact(const Search *search, Fact fact, PlyNodeFlags flag) {
  const PlyNodeFacts *about = search->node;
  const PlyNode *node = ply_tree_node(search->tree, about->id);
  switch (fact) {
  case SCORE:
    return ply_tree_widen(ply_node_score_at(search->tree, search->moment, about->id));
  case OWN:
    return ply_tree_widen(node->own);
  case DEPTH:
    return about->depth;
  case TICK:
    return about->tick;
  case NODES:
    return about->work;
  case PLAYER:
    return node->seat + 1;
  case X:
  case Y:
    return node->flags & PLY_NODE_PLACED
               ? (double)(fact == X ? node->x : ply_tree_row(search->tree, node->y))
               : NAN;
  case LEAF:
    return about->is_leaf;
  case UNSOUND:
    return ply_tree_has_problem(search->tree, about->id);
  default:
    return (ply_node_flags_at(search->tree, search->moment, about->id) & flag) != 0;
  }
}

static double look_up(gconstpointer data, const char *name) {
  const Search *search = data;
  int column = search->tree->n_columns > 0 ? ply_tree_find_column(search->tree, name) : -1;
  if (column >= 0)
    return ply_tree_widen(
        ply_node_value_at(search->tree, search->moment, search->node->id, column));
  for (gsize i = 0; i < G_N_ELEMENTS(facts); i++)
    if (*name == *facts[i].name && g_str_equal(name, facts[i].name))
      return get_fact(search, facts[i].fact, facts[i].flag);
  return NAN;
}

static gboolean meets_condition(const PlyNodeFacts *node, gpointer data) {
  Search *search = data;
  search->node = node;
  return ply_condition_holds(search->condition, look_up, search);
}

gboolean ply_find_nodes(PlyDiagram *diagram, const PlyMoment *moment, const char *condition,
                        guint32 *count, GError **error) {
  g_autoptr(GArray) names = ply_node_names(ply_diagram_tree(diagram));
  g_autoptr(PlyCondition) parsed = ply_condition_parse_over(condition, names, error);
  Search search = {ply_diagram_tree(diagram), moment, parsed};
  *count = ply_diagram_find(diagram, parsed != NULL ? meets_condition : NULL, &search);
  return parsed != NULL;
}

typedef struct {
  const PlyTree *tree;
  int x, y;
} Cell;

static gboolean reaches(const PlyNodeFacts *about, gpointer data) {
  const Cell *cell = data;
  const PlyNode *node = ply_tree_node(cell->tree, about->id);
  return (node->flags & PLY_NODE_PLACED) && node->x == cell->x && node->y == cell->y;
}

guint32 ply_find_nodes_at(PlyDiagram *diagram, int x, int y) {
  return ply_diagram_find(diagram, reaches, &(Cell){ply_diagram_tree(diagram), x, y});
}
