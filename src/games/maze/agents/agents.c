#include "games/maze/agents/agents.h"

extern const PlyAgent ply_maze_dfs_agent, ply_maze_bfs_agent, ply_maze_uniform_cost_agent,
    ply_maze_greedy_agent, ply_maze_a_star_agent, ply_value_iteration_agent, ply_q_learning_agent;

const PlyAgent *const ply_maze_agents[] = {
    &ply_maze_dfs_agent,          &ply_maze_bfs_agent,
    &ply_maze_uniform_cost_agent, &ply_maze_greedy_agent,
    &ply_maze_a_star_agent,       &ply_value_iteration_agent,
    &ply_q_learning_agent,        NULL,
};
