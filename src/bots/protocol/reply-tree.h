/* Adds the search tree in a reply to the trace, each node and each score at its own step. */
#pragma once

#include "bots/protocol/reader.h"

typedef struct PlyReplyTree PlyReplyTree;

PlyReplyTree *ply_reply_tree_new(PlyReply *reply, const PlyPart *root);
void ply_reply_tree_free(PlyReplyTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyReplyTree, ply_reply_tree_free)

/* Adds all that happens up to `step`. G_MAXINT adds all the rest. */
void ply_reply_tree_grow(PlyReplyTree *tree, int step);
