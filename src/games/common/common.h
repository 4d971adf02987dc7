/* The agents that know no game. */
#pragma once

#include "model/agent.h"

/* Every game has these. */
extern const PlyAgent ply_human_agent;
extern const PlyAgent ply_random_agent;
extern const PlyAgent ply_script_agent;

/* A game with opponents may list these. The first two need its `evaluation`. */
extern const PlyAgent ply_alpha_beta_agent;
extern const PlyAgent ply_expectimax_agent;
extern const PlyAgent ply_mcts_agent;
