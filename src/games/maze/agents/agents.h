/* The maze's agents. */
#pragma once

#include "games/maze/rules.h"
#include "model/agent.h"

extern const PlyAgent *const ply_maze_agents[];
