#include "games/pong/agents/agents.h"

#include "games/common/common.h"

extern const PlyAgent ply_dead_zone_agent, ply_predict_agent, ply_sparring_agent;

const PlyAgent *const ply_pong_agents[] = {
    &ply_dead_zone_agent, &ply_predict_agent, &ply_sparring_agent, &ply_mcts_agent, NULL,
};
