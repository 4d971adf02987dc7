/* What the traces of Battlesnake's agents have in common. All of it needs a trace. */
#pragma once

#include "games/battlesnake/agents/flood.h"
#include "games/common/overlays.h"

/* A sentence on how the order of the options broke a tie. */
const char *ply_battle_tie_rule(const PlyRequest *request, const PlyDecision *decision);

/* Gives the reason if there was no choice, or a tie. FALSE if one option beat another. */
gboolean ply_battle_explain_no_lead(const PlyRequest *request, const PlyDecision *decision);

/* Each draws one shape, for a cell that the flood has reached. */
void ply_flood_trace_owner(PlyTrace *trace, const PlyFlood *flood, int cell);
void ply_flood_trace_arrival(PlyTrace *trace, const PlyFlood *flood, int cell);

/* Begins a step on a clear board, after floods that drew one shape for each of their nodes. */
void ply_flood_trace_afresh(PlyTrace *trace, const PlyDecision *decision, int line, PlyMove option);
