#include "lab/arena/bots.h"

#include "bots/bot.h"

static PlyPlayer *spawn(const PlyPlayer *bot, const PlyGame *game, gboolean is_watched,
                        GError **error) {
  PlyBotSpec spec = *ply_bot_get_spec(bot);
  spec.is_unwatched = !is_watched;
  return ply_bot_new(game, &spec, error);
}

static char *name(const PlyPlayer *bot) {
  const PlyBotSpec *spec = ply_bot_get_spec(bot);
  return spec ? g_strdup(spec->command) : ply_player_format(bot);
}

static gboolean can_draw(const PlyPlayer *bot) {
  const PlyBotSpec *spec = ply_bot_get_spec(bot);
  return spec && (!spec->protocol || g_str_equal(spec->protocol, PLY_BOT_JSON));
}

const PlyBotFactory ply_lab_bots = {spawn, name, can_draw};
