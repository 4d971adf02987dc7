/* Tron's agents. A new one needs no header but this. */
#pragma once

#include "games/tron/rules.h"
#include "model/agent.h"

extern const PlyAgent *const ply_tron_agents[];

/* Two ways to the same scores. The second is quicker, but leaves no trace, and changes nothing and
 * returns FALSE on a board that does not suit it. */
void ply_flood_fill_by_queue(const PlyRequest *request, PlyDecision *decision);
gboolean ply_flood_fill_by_bits(const PlyRequest *request, PlyDecision *decision);
