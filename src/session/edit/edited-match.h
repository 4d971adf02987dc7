#pragma once

#include "model/match.h"

/* Takes `state`, another board for the game of `former`. The players, the seed and the coming draws
 * that still fit are kept; memories are blank. */
PlyMatch *ply_match_new_edited(const PlyMatch *former, PlyState *state);
