/* The games and agents that exist. A program fills it once, before it starts any thread. */
#pragma once

#include "model/agent.h"

/* `agents` ends with NULL. */
void ply_catalog_add_game(const PlyGame *game, const PlyAgent *const *agents);

/* For an agent that plays every game added so far. */
void ply_catalog_add_agent(const PlyAgent *agent);

/* Both lists end with NULL. */
const PlyGame *const *ply_catalog_games(void);
const PlyAgent *const *ply_catalog_agents(const PlyGame *game);

const PlyGame *ply_catalog_find_game(const char *name, GError **error);
const PlyAgent *ply_catalog_find_agent(const PlyGame *game, const char *name, GError **error);
