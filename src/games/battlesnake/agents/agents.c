#include "games/battlesnake/agents/agents.h"

#include "games/common/common.h"

const PlyAgent *const ply_battle_agents[] = {&ply_mcts_agent, NULL};
