/* A decision's tree as an exercise shows it. The branches that were cut are there too, with their
 * true values, since a blank would give them away. */
#pragma once

#include "model/explanation.h"

#define PLY_MAX_WHOLE_NODES 130

typedef enum { PLY_RULE_MAX, PLY_RULE_MIN, PLY_RULE_MEAN } PlyNodeRule;

/* Both are NAN where the trace does not say. */
typedef struct {
  double alpha, beta;
} PlyNodeBounds;

/* Nodes are in the order of a search in depth, so a subtree is the run from a node to its `end`. */
typedef struct {
  PlyNode node;
  int parent, end, depth; /* the root's parent is -1 */
  gboolean is_cut;        /* or lies under a cut */
  PlyNodeBounds before;   /* its parent's, when its turn came */
  PlyNodeBounds after;    /* its own, in the end */
} PlyWholeNode;

typedef struct {
  int seat, count;
  PlyNodeRule others;        /* where another player moves; MAX if none ever does */
  gboolean asks_cuts;        /* the player prunes, and what it cut is known */
  gboolean has_fresh_bounds; /* the root's moves share no α */
  PlyWholeNode nodes[PLY_MAX_WHOLE_NODES];
} PlyWholeTree;

/* Whether every node's score is backed up from its children's. `tree` may be NULL. */
gboolean ply_whole_tree_suits(const PlyTree *tree);

/* NULL if it is too large. Free it with g_free(). */
PlyWholeTree *ply_whole_tree_new(const PlyExplanation *explanation, GCancellable *cancellable);

#define PLY_FOR_WHOLE_CHILDREN(child, tree, parent)                                                \
  for (gint child = (parent) + 1; (child) < (tree)->nodes[parent].end;                             \
       (child) = (tree)->nodes[child].end)

static inline gboolean ply_whole_is_leaf(const PlyWholeTree *tree, int node) {
  return tree->nodes[node].end == node + 1;
}

static inline PlyNodeRule ply_whole_backup(const PlyWholeTree *tree, int node) {
  return (int)tree->nodes[node + 1].node.seat == tree->seat ? PLY_RULE_MAX : tree->others;
}
