#include "model/player.h"

#include "base/text.h"
#include "model/catalog.h"

#define MAX_SETTINGS 4000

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

PlyParams ply_player_params(const PlyPlayer *player) {
  if (player->agent->find_params == NULL)
    return player->params;
  PlyParams params = ply_params_defaults(player->agent->find_params(player->data));
  g_auto(GStrv) words = ply_text_words(player->settings != NULL ? player->settings : "");
  for (char **word = words; *word != NULL; word++)
    ply_params_parse(&params, *word, NULL);
  return params;
}

PlyPlayer *ply_player_with_settings(PlyPlayer *player, const char *settings) {
  PlyPlayer *other = ply_player_new_full(player->agent, &player->params, player->data, NULL);
  other->settings = settings != NULL && *settings != '\0' ? g_intern_string(settings) : NULL;
  other->lender = ply_player_ref(player->lender != NULL ? player->lender : player);
  return other;
}

PlyPlayer *ply_player_with_params(PlyPlayer *player, const PlyParams *params) {
  if (!player->agent->is_external)
    return ply_player_new(player->agent, params);
  g_autofree char *settings = ply_params_format(params, FALSE);
  return ply_player_with_settings(player, settings);
}

gboolean ply_params_suit(const PlyParams *params, const PlyGame *game, GError **error) {
  g_autoptr(GByteArray) moves = g_byte_array_new();
  for (int i = 0; i < ply_params_count(params); i++)
    if (params->specs[i].kind == PLY_PARAM_MOVES &&
        !ply_moves_parse(params->values[i].text, game->moves, G_MAXINT, moves, error))
      return FALSE;
  return TRUE;
}

/* With no program to ask, only the form of a recorded bot's settings can be checked. */
static PlyPlayer *parse_program(const PlyAgent *agent, const char *text, GError **error) {
  g_auto(GStrv) words = ply_text_words(text);
  for (char **word = words; *word != NULL; word++) {
    g_autofree char *excerpt = ply_text_excerpt(*word);
    if (strchr(*word, '=') == NULL)
      return ply_fail_null(error, _("“%s” has no value; write name=value"), excerpt);
  }
  if (strlen(text) > MAX_SETTINGS)
    return ply_fail_null(error, _("the settings are too long; the limit is %d characters"),
                         MAX_SETTINGS);
  g_autofree char *settings = g_strjoinv(" ", words);
  g_autoptr(PlyPlayer) plain = ply_player_new(agent, NULL);
  return ply_player_with_settings(plain, settings);
}

PlyPlayer *ply_player_parse(const PlyGame *game, const char *text, GError **error) {
  g_autofree char *name = ply_text_fold(text);
  char *space = strchr(name, ' ');
  if (space != NULL)
    *space = '\0';
  const PlyAgent *agent = ply_catalog_find_agent(game, name, error);
  if (agent == NULL)
    return NULL;
  if (agent->is_external && space != NULL)
    return parse_program(agent, space + 1, error);
  PlyParams params = ply_params_defaults(agent->params);
  if (space != NULL && !ply_params_parse(&params, space + 1, error))
    return NULL;
  return ply_params_suit(&params, game, error) ? ply_player_new(agent, &params) : NULL;
}

static char *format(const PlyPlayer *player, const char *name, gboolean with_defaults) {
  g_autofree char *params = player->settings != NULL
                                ? g_strdup(player->settings)
                                : ply_params_format(&player->params, with_defaults);
  return g_strconcat(name, *params != '\0' ? " " : "", params, NULL);
}

char *ply_player_format(const PlyPlayer *player) {
  return format(player, player->agent->name, FALSE);
}

char *ply_player_format_as(const PlyPlayer *player, const char *name) {
  return format(player, name, FALSE);
}

char *ply_player_format_with_defaults(const PlyPlayer *player) {
  return format(player, player->agent->name, TRUE);
}

gboolean ply_player_equal(const PlyPlayer *a, const PlyPlayer *b) {
  return a->agent == b->agent && a->data == b->data && a->settings == b->settings &&
         ply_params_equal(&a->params, &b->params);
}

PlyPlayer *ply_player_ref(PlyPlayer *player) {
  return g_atomic_rc_box_acquire(player);
}

static void clear_player(gpointer data) {
  PlyPlayer *player = data;
  if (player->free_data != NULL)
    player->free_data(player->data);
  g_clear_pointer(&player->lender, ply_player_unref);
}

void ply_player_unref(PlyPlayer *player) {
  g_atomic_rc_box_release_full(player, clear_player);
}
