/* A search tree as JSON, in the words in which a bot sends one, and what its audit has found. */
#pragma once

#include "base/json.h"
#include "model/trace/moment.h"

/* `tree: [{id, parent, move, player, score, flags, note, values}]` and `tree_size`, if the trace
 * has a tree. `moment` is NULL for the end. */
void ply_json_set_tree(json_object *object, const PlyTrace *trace, const PlyMoment *moment);

/* `audit: [{node, problem, reason}]`, if the tree has been audited. It may be NULL. */
void ply_json_set_audit(json_object *object, const PlyTree *tree);

/* Its first problems in words, or nothing if it has none. */
void ply_append_audit(GString *out, const PlyTree *tree);
