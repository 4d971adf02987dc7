#include "model/catalog.h"

#include "base/text.h"

#define MAX_GAMES 15
#define MAX_AGENTS 31

static const PlyGame *games[MAX_GAMES + 1];
static const PlyAgent *agents_by_game[MAX_GAMES][MAX_AGENTS + 1];

/* For a game that is not listed, the first free place. */
static int index_of(const PlyGame *game) {
  int index = 0;
  while (games[index] != NULL && games[index] != game)
    index++;
  g_assert(index < MAX_GAMES);
  return index;
}

static void add_once(const PlyAgent **agents, const PlyAgent *agent) {
  int index = 0;
  while (agents[index] != NULL && agents[index] != agent)
    index++;
  g_assert(index < MAX_AGENTS);
  agents[index] = agent;
}

void ply_catalog_add_game(const PlyGame *game, const PlyAgent *const *agents) {
  int index = index_of(game);
  games[index] = game;
  for (; *agents != NULL; agents++)
    add_once(agents_by_game[index], *agents);
}

void ply_catalog_add_agent(const PlyAgent *agent) {
  for (int index = 0; games[index] != NULL; index++)
    add_once(agents_by_game[index], agent);
}

const PlyGame *const *ply_catalog_games(void) {
  return games;
}

const PlyAgent *const *ply_catalog_agents(const PlyGame *game) {
  return agents_by_game[index_of(game)];
}

const PlyGame *ply_catalog_find_game(const char *name, GError **error) {
  g_autofree char *folded = ply_text_fold(name);
  const char *names[MAX_GAMES + 1] = {NULL};
  for (int i = 0; games[i] != NULL; i++) {
    if (g_str_equal(games[i]->name, folded))
      return games[i];
    names[i] = games[i]->name;
  }
  ply_fail_unknown(error, _("there is no game “%s”"), folded, names);
  return NULL;
}

const PlyAgent *ply_catalog_find_agent(const PlyGame *game, const char *name, GError **error) {
  g_autofree char *folded = ply_text_fold(name);
  const char *names[MAX_AGENTS + 1] = {NULL};
  int count = 0;
  for (const PlyAgent *const *agent = ply_catalog_agents(game); *agent != NULL; agent++) {
    if (g_str_equal((*agent)->name, folded))
      return *agent;
    if (!(*agent)->is_external)
      names[count++] = (*agent)->name;
  }
  ply_fail_unknown(error, _("this game has no agent “%s”"), folded, names);
  return NULL;
}
