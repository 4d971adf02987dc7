/* Pong and its agents. docs/pong.md gives the rules. */
#pragma once

#include "model/agent.h"

extern const PlyGame ply_pong_game;
extern const PlyWire ply_pong_wire;
extern const PlyAgent *const ply_pong_agents[];

extern const PlyAgent ply_dead_zone_agent;
extern const PlyAgent ply_predict_agent;
extern const PlyAgent ply_sparring_agent;
