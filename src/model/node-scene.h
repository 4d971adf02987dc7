/* The board at a node of a decision's tree, with why the node has its score. */
#pragma once

#include "model/match.h"
#include "model/trace/moment.h"

/* Following a line costs its length at each node, and a bot's may be of any length. */
#define PLY_MAX_NODES_FOLLOWED 1000

typedef struct {
  const PlyMatch *match; /* where the decision is taken */
  const PlyMoment *moment;
  guint32 node;
} PlyNodeRef;

/* Adds the pieces at the node as ghosts, the drawings that explain its score, and a caption. A node
 * that the user has picked takes the place of the decision's own drawings. */
void ply_node_describe(PlyNodeRef ref, gboolean is_picked, PlyScene *scene);

/* The agent's sentence on the node's score, or NULL. */
char *ply_node_reason(PlyNodeRef ref);

/* The PlyPoints where one player's piece goes on the way to the node `end`. */
GArray *ply_node_list_places(const PlyTree *tree, guint32 end, const PlyState *root, int seat);

/* Leaves the pieces, and the zones, which hold for any line of play. */
void ply_scene_hide_drawings(PlyScene *scene);
