/* Pong's agents. A new one needs no header but this. */
#pragma once

#include "games/pong/court.h"
#include "model/agent.h"

extern const PlyAgent *const ply_pong_agents[];
