/* What the traces of Tron's agents have in common. All of it needs a trace that is not NULL. */
#pragma once

#include "games/common/game-tree/tracing.h"
#include "games/grid/tracing.h"
#include "games/tron/agents/agents.h"

/* A sentence on how the order of the options broke a tie. */
const char *ply_tron_tie_rule(const PlyRequest *request, const PlyDecision *decision);

/* Gives `tie` as the reason, followed by that sentence. */
void ply_tron_explain_tie(const PlyRequest *request, const PlyDecision *decision, const char *tie);
