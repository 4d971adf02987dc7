#include "games/snake/agents/agents.h"

extern const PlyAgent ply_lookahead_agent, ply_bfs_agent, ply_a_star_agent, ply_hamilton_agent,
    ply_cell_tree_agent, ply_hug_agent;

const PlyAgent *const ply_snake_agents[] = {
    &ply_lookahead_agent,
    &ply_bfs_agent,
    &ply_a_star_agent,
    &ply_hamilton_agent,
    &ply_cell_tree_agent,
    &ply_hug_agent,
    NULL,
};
