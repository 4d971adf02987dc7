/* The expert as an agent, for the master to share. */
#pragma once

#include "games/tron/agents/expert/expert-trace.h"

extern const PlyParamSpec ply_expert_params[];

gboolean ply_expert_decide(const PlyTactics *tactics, PlyRequest *request, PlyDecision *decision,
                           GError **error);
