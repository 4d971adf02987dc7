/* Which move made a player fail an expectation about play. */
#pragma once

#include "document/check.h"

/* Sets `wrong_tick`, if there is a move that can be shown to be wrong. */
void ply_verdict_find_wrong_move(PlyVerdict *verdict, const PlyTimeline *play);
