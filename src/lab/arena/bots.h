/* Gives the lab a bot process of its own for each game. */
#pragma once

#include "lab/arena/arena.h"

extern const PlyBotFactory ply_lab_bots;
