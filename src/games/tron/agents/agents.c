#include "games/tron/agents/agents.h"

extern const PlyAgent ply_flood_fill_agent, ply_voronoi_agent, ply_minimax_agent, ply_expert_agent;

const PlyAgent *const ply_tron_agents[] = {
    &ply_flood_fill_agent, &ply_voronoi_agent, &ply_minimax_agent, &ply_expert_agent, NULL,
};
