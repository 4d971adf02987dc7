#include "games/maze/agents/agents.h"

const PlyAgent *const ply_maze_agents[] = {
    NULL,
};
