/* The agents that every game has. */
#pragma once

#include "model/agent.h"

extern const PlyAgent ply_human_agent;
extern const PlyAgent ply_random_agent;
extern const PlyAgent ply_script_agent;
