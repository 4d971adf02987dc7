/* A grid in a bot's request: the functions of a grid game's PlyWire. */
#pragma once

#include "model/wire.h"

/* `board`, in the characters of a scenario. */
void ply_grid_write_request(const PlyState *state, GString *json);

/* `heading`, and `body` with the head first. */
void ply_grid_write_request_player(const PlyState *state, int seat, GString *json);

gboolean ply_grid_read_request(json_object *request, GString *scenario, GError **error);
