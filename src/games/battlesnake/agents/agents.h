#pragma once

#include "games/battlesnake/battle.h"
#include "model/agent.h"

/* Ends with NULL. */
extern const PlyAgent *const ply_battle_agents[];
