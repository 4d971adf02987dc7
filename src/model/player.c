#include "model/player.h"

#include "base/text.h"
#include "model/catalog.h"

PlyPlayer *ply_player_new_full(const PlyAgent *agent, const PlyParams *params, gpointer data,
                               GDestroyNotify free_data) {
  PlyPlayer *player = g_atomic_rc_box_new(PlyPlayer);
  *player = (PlyPlayer){agent, params != NULL ? *params : ply_params_defaults(agent->params), data,
                        free_data};
  return player;
}

PlyPlayer *ply_player_new(const PlyAgent *agent, const PlyParams *params) {
  return ply_player_new_full(agent, params, NULL, NULL);
}

PlyPlayer *ply_player_new_default(const PlyGame *game, int seat) {
  const char *name = game->default_agents[game->default_agents[seat] != NULL ? seat : 0];
  return ply_player_new(ply_catalog_find_agent(game, name, NULL), NULL);
}

gboolean ply_params_suit(const PlyParams *params, const PlyGame *game, GError **error) {
  g_autoptr(GByteArray) moves = g_byte_array_new();
  for (int i = 0; i < ply_params_count(params); i++)
    if (params->specs[i].kind == PLY_PARAM_MOVES &&
        !ply_moves_parse(params->values[i].text, game->moves, G_MAXINT, moves, error))
      return FALSE;
  return TRUE;
}

PlyPlayer *ply_player_parse(const PlyGame *game, const char *text, GError **error) {
  g_autofree char *name = ply_text_fold(text);
  char *space = strchr(name, ' ');
  if (space != NULL)
    *space = '\0';
  const PlyAgent *agent = ply_catalog_find_agent(game, name, error);
  if (agent == NULL)
    return NULL;
  PlyParams params = ply_params_defaults(agent->params);
  if (space != NULL && !ply_params_parse(&params, space + 1, error))
    return NULL;
  return ply_params_suit(&params, game, error) ? ply_player_new(agent, &params) : NULL;
}

static char *format(const PlyPlayer *player, gboolean with_defaults) {
  g_autofree char *params = ply_params_format(&player->params, with_defaults);
  return g_strconcat(player->agent->name, *params != '\0' ? " " : "", params, NULL);
}

char *ply_player_format(const PlyPlayer *player) {
  return format(player, FALSE);
}

char *ply_player_format_with_defaults(const PlyPlayer *player) {
  return format(player, TRUE);
}

gboolean ply_player_equal(const PlyPlayer *a, const PlyPlayer *b) {
  return a->agent == b->agent && a->data == b->data && ply_params_equal(&a->params, &b->params);
}

PlyPlayer *ply_player_ref(PlyPlayer *player) {
  return g_atomic_rc_box_acquire(player);
}

static void clear_player(gpointer data) {
  PlyPlayer *player = data;
  if (player->free_data != NULL)
    player->free_data(player->data);
}

void ply_player_unref(PlyPlayer *player) {
  g_atomic_rc_box_release_full(player, clear_player);
}
