/* The position that a scenario starts from, as its text holds it. */
#pragma once

#include "model/match.h"

/* The keys that every game's position has, beside the game's own. */
extern const PlyKey ply_position_keys[];

/* With the default players, and the scripted draws that are still to come. `is_standard` says
 * whether size, rules and seed alone gave it. */
PlyMatch *ply_position_read(const PlyGame *game, PlyFields fields, gboolean *is_standard,
                            GError **error);

/* Refuses a line about a player that the position does not have. */
gboolean ply_position_check_seats(const PlyState *state, PlyFields fields, GError **error);

/* Whether a file would hold the same for both. */
gboolean ply_position_equal(const PlyState *a, const PlyState *b);

/* The lines that give a position: tick, board, scores and who is out. */
void ply_state_write(const PlyState *state, GString *out);

/* Writes only the size if `may_be_standard` and the seed gives this very position. */
void ply_position_write(const PlyMatch *match, gboolean may_be_standard, GString *out);
