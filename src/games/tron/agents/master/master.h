/* For whoever wants the master's search without its agent: see ply_expert_search(). */
#pragma once

#include "games/tron/agents/expert/tactics.h"

extern const PlyTactics ply_master_tactics;
