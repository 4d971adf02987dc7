/* The shape of the search tree in a reply: a flat list in any order, where each node names its
 * parent. Nodes are known by their place in the list. */
#pragma once

#include "bots/protocol/part.h"
#include "model/trace/tree.h"

typedef struct PlyNodeList PlyNodeList;

/* `tree` is what warnings name. It must outlive the list. */
PlyNodeList *ply_node_list_new(const PlyPart *tree);
void ply_node_list_free(PlyNodeList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyNodeList, ply_node_list_free)

/* A node that is not sound is left out, but keeps its place. */
void ply_node_list_add(PlyNodeList *list, json_object *node, gboolean is_sound);

/* Once all are added. A node that does not lead to the root is left out, with all below it. */
void ply_node_list_link(PlyNodeList *list);

/* PLY_NO_NODE for a child of the root. */
guint32 ply_node_list_parent(const PlyNodeList *list, guint32 node);

/* The guint32 nodes that were not left out, each after its parent and otherwise as listed. */
const GArray *ply_node_list_order(const PlyNodeList *list);

/* For each node, whether to keep it so that the `weights` fit in `room`: the best line below each
 * option, and every level down to `depth`. That becomes G_MAXUINT if all of the tree fits. */
guint8 *ply_node_list_prune(const PlyNodeList *list, const guint32 *weights, gsize room,
                            guint *depth);
