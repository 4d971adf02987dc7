/* Adds the search tree in a reply to the trace, each node, score and value at its own step. */
#pragma once

#include "bots/protocol/reader.h"

/* In the order of PlyNodeFlags, and then NULL. */
extern const char *const ply_node_flag_names[];

typedef struct PlyReplyTree PlyReplyTree;

/* It borrows from both. */
PlyReplyTree *ply_reply_tree_new(PlyReply *reply, const PlyPart *root);
void ply_reply_tree_free(PlyReplyTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyReplyTree, ply_reply_tree_free)

/* Adds all that happens up to `step`, counted from 1. The last step, which is 0 if the reply has
 * none, adds all the rest. */
void ply_reply_tree_grow(PlyReplyTree *tree, int step);
