#include "lab/players.h"

#include "bots/bot.h"

gboolean ply_player_lacks_program(const PlyPlayer *player) {
  return ply_player_is_bot(player) && !ply_bot_get_spec(player);
}

PlyPlayer *ply_player_unattended(PlyPlayer *player, const PlyGame *game, int seat) {
  return player->agent->is_human || ply_player_lacks_program(player)
             ? ply_player_new_default(game, seat)
             : ply_player_ref(player);
}

PlyPlayer *ply_player_spawn(PlyPlayer *player, const PlyGame *game, gboolean is_watched,
                            GError **error) {
  if (!ply_bot_get_spec(player))
    return ply_player_ref(player);
  PlyBotSpec spec = *ply_bot_get_spec(player);
  spec.is_unwatched = !is_watched;
  return ply_bot_new(game, &spec, error);
}
