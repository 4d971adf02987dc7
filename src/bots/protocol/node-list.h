/* The shape of the search tree in a reply: a flat list in any order, where each node names its
 * parent. Nodes are known by their place in the list. */
#pragma once

#include "bots/protocol/part.h"
#include "model/trace/tree.h"

typedef struct {
  const char *parent_id;
  guint32 parent; /* PLY_NO_NODE for a child of the root */
  guint32 depth;  /* 1 for a child of the root */
  float score;
  guint8 link; /* how far ply_node_list_link() has got with it */
  guint8 is_best;
} PlyListedNode;

typedef struct {
  const PlyPart *tree; /* what warnings name; it must outlive the list */
  GArray *nodes;       /* PlyListedNode */
  GArray *order;       /* the guint32 nodes not left out: parents first, and otherwise as listed */
  GHashTable *by_id;   /* to a node's place, from 1 */
  GStringChunk *ids;
} PlyNodeList;

PlyNodeList ply_node_list_new(const PlyPart *tree);
void ply_node_list_clear(PlyNodeList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyNodeList, ply_node_list_clear)

/* A node that is not sound is left out, but keeps its place. */
void ply_node_list_add(PlyNodeList *list, json_object *node, gboolean is_sound);

/* Once all are added. A node that does not lead to the root is left out, with all below it. */
void ply_node_list_link(PlyNodeList *list);

/* The node that has this id, left out or not; or PLY_NO_NODE. */
guint32 ply_node_list_find(const PlyNodeList *list, const char *id);

/* An id that is no string counts as its JSON, so that a list of moves or a cell can be one too. */
const char *ply_node_id(json_object *id);

/* For each node, whether it is an option or lies on the best line below one. */
guint8 *ply_node_list_find_best_lines(const PlyNodeList *list);

/* For each node, whether to keep it so that the `weights` fit in `room`: the best line below each
 * option, and every level down to `depth`. That becomes G_MAXUINT if all of the tree fits. */
guint8 *ply_node_list_prune(const PlyNodeList *list, const guint32 *weights, gsize room,
                            guint *depth);
