#include "games/battlesnake/agents/agents.h"

#include "games/common/common.h"

extern const PlyAgent ply_battle_flood_fill_agent, ply_battle_voronoi_agent,
    ply_battle_expert_agent;

const PlyAgent *const ply_battle_agents[] = {
    &ply_battle_flood_fill_agent,
    &ply_battle_voronoi_agent,
    &ply_alpha_beta_agent,
    &ply_expectimax_agent,
    &ply_mcts_agent,
    &ply_battle_expert_agent,
    NULL,
};
