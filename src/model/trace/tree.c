#include "model/trace/tree.h"

#include <math.h>

PlyTree *ply_tree_new(int seat) {
  PlyTree *tree = g_new(PlyTree, 1);
  *tree = (PlyTree){g_array_new(FALSE, FALSE, sizeof(PlyNode)),
                    g_hash_table_new_full(NULL, NULL, NULL, g_free), seat,
                    .problems = g_array_new(FALSE, FALSE, sizeof(PlyProblem))};
  PlyNode root = {.parent = PLY_NO_NODE, .own = NAN, .score = NAN, .move = PLY_NO_MOVE};
  root.seat = seat;
  g_array_append_val(tree->nodes, root);
  return tree;
}

void ply_tree_free(PlyTree *tree) {
  g_array_unref(tree->nodes);
  g_hash_table_unref(tree->notes);
  g_array_unref(tree->problems);
  for (int column = 0; column < tree->n_columns; column++) {
    g_free(tree->columns[column].name);
    g_array_unref(tree->columns[column].numbers);
  }
  g_free(tree);
}

const char *ply_tree_note(const PlyTree *tree, guint32 node) {
  return g_hash_table_lookup(tree->notes, GUINT_TO_POINTER(node));
}

const PlyProblem *ply_tree_problem_from(const PlyTree *tree, guint32 node) {
  guint low = 0, high = tree->problems->len;
  while (low < high) {
    guint middle = (low + high) / 2;
    if (g_array_index(tree->problems, PlyProblem, middle).node < node)
      low = middle + 1;
    else
      high = middle;
  }
  return low < tree->problems->len ? &g_array_index(tree->problems, PlyProblem, low) : NULL;
}

guint32 ply_tree_next_problem(const PlyTree *tree, guint32 from, gboolean forwards) {
  const PlyProblem *first = &g_array_index(tree->problems, PlyProblem, 0);
  const PlyProblem *found = ply_tree_problem_from(tree, forwards ? from + 1 : from);
  if (forwards)
    return (found != NULL ? found : first)->node;
  return (found != NULL && found != first ? found - 1 : first + tree->problems->len - 1)->node;
}

const char *ply_value_name(const char *name) {
  return g_str_equal(name, "α") ? "alpha" : g_str_equal(name, "β") ? "beta" : name;
}

const char *ply_value_symbol(const char *name) {
  return g_str_equal(name, "alpha")    ? "α"
         : g_str_equal(name, "beta")   ? "β"
         : g_str_equal(name, "ucb")    ? "UCB"
         : g_str_equal(name, "visits") ? _("visits")
         : g_str_equal(name, "wins")   ? _("wins")
                                       : name;
}

int ply_tree_find_column(const PlyTree *tree, const char *name) {
  name = ply_value_name(name);
  for (int column = 0; column < tree->n_columns; column++)
    if (g_ascii_strcasecmp(tree->columns[column].name, name) == 0)
      return column;
  return -1;
}

float ply_tree_value(const PlyTree *tree, guint32 node, int column) {
  const GArray *numbers = tree->columns[column].numbers;
  return node < numbers->len ? g_array_index(numbers, float, node) : NAN;
}

int ply_tree_set_value(PlyTree *tree, guint32 node, const char *name, float value) {
  int column = ply_tree_find_column(tree, name);
  if (column < 0 && tree->n_columns == PLY_MAX_NODE_VALUES)
    return -1;
  if (column < 0)
    tree->columns[column = tree->n_columns++] =
        (PlyValueColumn){g_strdup(ply_value_name(name)), g_array_new(FALSE, FALSE, sizeof(float))};
  GArray *numbers = tree->columns[column].numbers;
  while (numbers->len <= node)
    g_array_append_vals(numbers, &(float){NAN}, 1);
  g_array_index(numbers, float, node) = value;
  return column;
}

GArray *ply_tree_path(const PlyTree *tree, guint32 node) {
  guint depth = 0;
  for (guint32 at = node; at != 0; at = ply_tree_node(tree, at)->parent)
    depth++;
  GArray *path = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(guint32)), depth);
  for (guint32 at = node; at != 0; at = ply_tree_node(tree, at)->parent)
    g_array_index(path, guint32, --depth) = at;
  return path;
}

/* Each node comes after its parent, so one pass goes down the whole path. */
guint32 ply_tree_follow(const PlyTree *tree, const guint8 *moves, guint count) {
  guint32 end = 0;
  guint found = 0;
  for (guint32 node = 1; node < ply_tree_size(tree) && found < count; node++)
    if (ply_tree_node(tree, node)->parent == end &&
        ply_tree_node(tree, node)->move == moves[found]) {
      end = node;
      found++;
    }
  return found == count ? end : PLY_NO_NODE;
}

double ply_tree_widen(float number) {
  if (number == roundf(number) || isnan(number))
    return number;
  double power = pow(10, FLT_DIG - floor(log10(fabs((double)number))));
  return round(number * power) / power;
}

static void play_gathered(PlyState *state, PlyMove moves[PLY_MAX_PLAYERS]) {
  if (!ply_state_is_over(state))
    ply_state_advance(state, moves, NULL);
  ply_moves_clear(moves);
}

/* Levels take turns, but moves are simultaneous: a tick ends where a seat comes up again. */
PlyState *ply_tree_future(const PlyTree *tree, guint32 node, const PlyState *root) {
  g_autoptr(GArray) path = ply_tree_path(tree, node);
  PlyState *state = ply_state_copy(root);
  PlyMove moves[PLY_MAX_PLAYERS];
  ply_moves_clear(moves);
  for (guint i = 0; i < path->len; i++) {
    const PlyNode *step = ply_tree_node(tree, g_array_index(path, guint32, i));
    if (step->seat >= root->n_players || !ply_moves_have(root->game->moves, step->move))
      continue;
    if (moves[step->seat] != PLY_NO_MOVE)
      play_gathered(state, moves);
    moves[step->seat] = step->move;
  }
  if (path->len > 0)
    play_gathered(state, moves);
  return state;
}
