/* Snake's agents. A new one needs no header but this. */
#pragma once

#include "games/grid/shapes.h"
#include "games/snake/rules.h"
#include "model/agent.h"

extern const PlyAgent *const ply_snake_agents[];
