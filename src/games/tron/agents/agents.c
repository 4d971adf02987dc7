#include "games/tron/agents/agents.h"

#include "games/common/common.h"

extern const PlyAgent ply_flood_fill_agent, ply_voronoi_agent, ply_minimax_agent, ply_expert_agent,
    ply_master_agent;

const PlyAgent *const ply_tron_agents[] = {
    &ply_flood_fill_agent, &ply_voronoi_agent,    &ply_minimax_agent,
    &ply_alpha_beta_agent, &ply_expectimax_agent, &ply_mcts_agent,
    &ply_expert_agent,     &ply_master_agent,     NULL,
};
