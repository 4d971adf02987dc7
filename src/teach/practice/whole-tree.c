#include "teach/practice/whole-tree.h"

#include <math.h>

typedef struct {
  double high, low, sum;
  int count;
  gboolean are_mine;
} Children;

static gboolean is_near(double a, double b) {
  return a == b || fabs(a - b) < 1e-4 * MAX(fabs(a), 1);
}

static Children *sum_up_children(const PlyTree *tree) {
  Children *all = g_new0(Children, ply_tree_size(tree));
  for (guint32 i = 1; i < ply_tree_size(tree); i++) {
    const PlyNode *node = ply_tree_node(tree, i);
    Children *of = &all[node->parent];
    if (node->flags & PLY_NODE_PRUNED || isnan(node->score))
      continue;
    *of = (Children){of->count > 0 ? MAX(of->high, node->score) : node->score,
                     of->count > 0 ? MIN(of->low, node->score) : node->score, of->sum + node->score,
                     of->count + 1, (int)node->seat == tree->seat};
  }
  return all;
}

/* How the other players' nodes get their scores, or -1 if some node follows no such rule. A root
 * with no score of its own takes the highest. */
static int find_backup(const PlyTree *tree) {
  g_autofree Children *all = sum_up_children(tree);
  gboolean has_others = FALSE, is_deep = FALSE;
  gboolean is_min = tree->backup == PLY_BACKUP_BEST, is_mean = tree->backup != PLY_BACKUP_PLAYOUTS;
  for (guint32 i = 0; i < ply_tree_size(tree); i++) {
    const PlyNode *node = ply_tree_node(tree, i);
    if (i > 0 && all[node->parent].count == 0 &&
        !(ply_tree_node(tree, node->parent)->flags & PLY_NODE_PRUNED))
      return -1;
    if (all[i].count == 0 || node->flags & PLY_NODE_PRUNED || (i == 0 && isnan(node->score)))
      continue;
    if (all[i].are_mine && !is_near(node->score, all[i].high))
      return -1;
    is_deep |= i > 0;
    has_others |= !all[i].are_mine;
    is_min &= all[i].are_mine || is_near(node->score, all[i].low);
    is_mean &= all[i].are_mine || is_near(node->score, all[i].sum / all[i].count);
  }
  if (!is_deep || !all[0].are_mine || !(is_min || is_mean))
    return -1;
  return !has_others ? PLY_RULE_MAX : is_min ? PLY_RULE_MIN : PLY_RULE_MEAN;
}

gboolean ply_whole_tree_suits(const PlyTree *tree) {
  return tree != NULL && !tree->is_map && find_backup(tree) >= 0;
}

/* The same tree with no cuts. */

static guint32 twin_of(const PlyTree *tree, guint32 node, const PlyTree *other) {
  g_autoptr(GArray) path = ply_tree_path(tree, node);
  g_autofree guint8 *moves = g_new(guint8, path->len);
  for (guint i = 0; i < path->len; i++)
    moves[i] = ply_tree_node(tree, g_array_index(path, guint32, i))->move;
  return ply_tree_follow(other, moves, path->len);
}

static gboolean has_children(const PlyTree *tree, guint32 node) {
  for (guint32 child = node + 1; child < ply_tree_size(tree); child++)
    if (ply_tree_node(tree, child)->parent == node)
      return TRUE;
  return FALSE;
}

/* It must agree with every leaf that the player did score. */
static gboolean extends(const PlyTree *other, const PlyTree *tree) {
  for (guint32 node = 1; node < ply_tree_size(tree); node++) {
    guint32 twin = twin_of(tree, node, other);
    float score = ply_tree_node(tree, node)->score;
    if (twin == PLY_NO_NODE ||
        (!isnan(score) && !has_children(tree, node) &&
         (score != ply_tree_node(other, twin)->score || has_children(other, twin))))
      return FALSE;
  }
  return TRUE;
}

static PlyPlayer *unpruned_player(const PlyGame *game, const PlyPlayer *player) {
  g_autoptr(PlyPlayer) model = ply_player_parse(game, game->practice->unpruned, NULL);
  PlyParams params = model->params;
  for (int i = 0; i < ply_params_count(&player->params); i++) {
    g_autofree char *value = ply_params_format_value(&player->params, i);
    ply_params_set(&params, player->params.specs[i].name, value, NULL);
  }
  g_autofree char *own = ply_params_format(&model->params, FALSE);
  ply_params_parse(&params, own, NULL);
  return ply_player_new(model->agent, &params);
}

static PlyExplanation *search_unpruned(const PlyExplanation *explanation,
                                       GCancellable *cancellable) {
  const PlyGame *game = explanation->match->state->game;
  if (game->practice == NULL || game->practice->unpruned == NULL)
    return NULL;
  g_autoptr(PlyMatch) match = ply_match_copy(explanation->match);
  g_autoptr(PlyPlayer) player = unpruned_player(game, match->players[explanation->seat]);
  ply_match_set_player(match, explanation->seat, player);
  g_autoptr(PlyExplanation) unpruned =
      ply_explanation_new(match, explanation->seat, NULL, cancellable, NULL);
  const PlyTree *other = unpruned != NULL ? ply_trace_get_tree(unpruned->trace) : NULL;
  return other != NULL && extends(other, ply_trace_get_tree(explanation->trace))
             ? g_steal_pointer(&unpruned)
             : NULL;
}

/* Copying. */

typedef struct {
  PlyWholeTree *whole;
  const PlyTree *tree, *unpruned; /* that one may be NULL */
  PlyNodeBounds before[PLY_MAX_WHOLE_NODES];
  guint32 n_met;
} Copier;

static PlyNodeBounds bounds_at(const PlyTree *tree, const PlyMoment *moment, guint32 node) {
  int alpha = ply_tree_find_column(tree, "alpha"), beta = ply_tree_find_column(tree, "beta");
  if (alpha < 0 || beta < 0)
    return (PlyNodeBounds){NAN, NAN};
  return (PlyNodeBounds){ply_node_value_at(tree, moment, node, alpha),
                         ply_node_value_at(tree, moment, node, beta)};
}

static gboolean note_bounds(const PlyMoment *moment, gpointer data) {
  Copier *copier = data;
  for (; copier->n_met < moment->n_nodes; copier->n_met++)
    copier->before[copier->n_met] =
        bounds_at(copier->tree, moment, ply_tree_node(copier->tree, copier->n_met)->parent);
  return TRUE;
}

/* FALSE if there is no room. */
static gboolean copy(Copier *copier, const PlyTree *from, guint32 node, int parent) {
  PlyWholeTree *whole = copier->whole;
  if (whole->count == PLY_MAX_WHOLE_NODES)
    return FALSE;
  int index = whole->count++;
  PlyWholeNode *made = &whole->nodes[index];
  *made = (PlyWholeNode){*ply_tree_node(from, node), parent};
  made->depth = parent < 0 ? 0 : whole->nodes[parent].depth + 1;
  made->is_cut = parent >= 0 && (made->node.flags & PLY_NODE_PRUNED || whole->nodes[parent].is_cut);
  if (from == copier->tree) {
    made->before = made->is_cut ? whole->nodes[parent].after : copier->before[node];
    made->after = bounds_at(from, NULL, node);
  }
  if (made->is_cut && from == copier->tree && copier->unpruned != NULL) {
    node = twin_of(from, node, copier->unpruned);
    from = copier->unpruned;
    made->node = *ply_tree_node(from, node);
  }
  if (made->is_cut)
    made->node.flags &= ~PLY_NODE_BEST;
  for (guint32 child = node + 1; child < ply_tree_size(from); child++)
    if (ply_tree_node(from, child)->parent == node && !copy(copier, from, child, index))
      return FALSE;
  made->end = whole->count;
  return TRUE;
}

static gboolean has_cuts(const PlyTree *tree) {
  for (guint32 node = 1; node < ply_tree_size(tree); node++)
    if (ply_tree_node(tree, node)->flags & PLY_NODE_PRUNED)
      return TRUE;
  return FALSE;
}

static void conclude(PlyWholeTree *whole, const PlyTree *tree) {
  whole->asks_cuts = has_cuts(tree) || ply_tree_find_column(tree, "alpha") >= 0;
  for (int node = 1; node < whole->count; node++)
    if (whole->nodes[node].is_cut && ply_whole_is_leaf(whole, node))
      whole->asks_cuts &= !isnan(whole->nodes[node].node.score);
  PlyNode *root = &whole->nodes[0].node;
  root->flags |= PLY_NODE_BEST;
  root->score = NAN;
  PLY_FOR_WHOLE_CHILDREN (child, whole, 0) {
    const PlyWholeNode *option = &whole->nodes[child];
    whole->has_fresh_bounds |= !isnan(root->score) && option->after.alpha == -INFINITY;
    root->score = option->is_cut ? root->score : fmaxf(root->score, option->node.score);
  }
}

PlyWholeTree *ply_whole_tree_new(const PlyExplanation *explanation, GCancellable *cancellable) {
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  if (ply_tree_size(tree) > PLY_MAX_WHOLE_NODES)
    return NULL;
  g_autoptr(PlyExplanation) unpruned =
      has_cuts(tree) ? search_unpruned(explanation, cancellable) : NULL;
  g_autofree PlyWholeTree *whole = g_new0(PlyWholeTree, 1);
  Copier copier = {whole, tree, unpruned ? ply_trace_get_tree(unpruned->trace) : NULL, .n_met = 1};
  for (int node = 0; node < PLY_MAX_WHOLE_NODES; node++)
    copier.before[node] = (PlyNodeBounds){NAN, NAN};
  ply_trace_foreach_step(explanation->trace, note_bounds, &copier);
  if (!copy(&copier, tree, 0, -1))
    return NULL;
  whole->seat = tree->seat;
  whole->others = find_backup(tree);
  conclude(whole, tree);
  return g_steal_pointer(&whole);
}
