/* Moves and options, in the JSON that commands print. */
#pragma once

#include "base/json.h"
#include "model/agent.h"

/* PLY_NO_MOVE is null. */
void ply_json_set_move(json_object *object, const char *key, PlyMove move);

/* `options: [{move, score, fatal}]`. */
void ply_json_set_options(json_object *object, const PlyDecision *decision);
