#include "games/registry.h"

#include "games/battlesnake/agents/agents.h"
#include "games/common/common.h"
#include "games/maze/agents/agents.h"
#include "games/maze/maze.h"
#include "games/pong/pong.h"
#include "games/snake/snake.h"
#include "games/tron/tron.h"
#include "model/catalog.h"

void ply_games_register(void) {
  ply_catalog_add_game(&ply_tron_game, ply_tron_agents);
  ply_catalog_add_game(&ply_snake_game, ply_snake_agents);
  ply_catalog_add_game(&ply_pong_game, ply_pong_agents);
  ply_catalog_add_game(&ply_maze_game, ply_maze_agents);
  ply_catalog_add_game(&ply_battlesnake_game, ply_battle_agents);

  ply_catalog_add_agent(&ply_human_agent);
  ply_catalog_add_agent(&ply_random_agent);
  ply_catalog_add_agent(&ply_script_agent);
}
