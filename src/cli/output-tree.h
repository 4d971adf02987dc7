/* A search tree as JSON, in the words in which a bot sends one. */
#pragma once

#include "base/json.h"
#include "model/trace/moment.h"

/* `tree: [{id, parent, move, player, score, flags, note, values}]` and `tree_size`, if the trace
 * has a tree. `moment` is NULL for the end. */
void ply_json_set_tree(json_object *object, const PlyTrace *trace, const PlyMoment *moment);
