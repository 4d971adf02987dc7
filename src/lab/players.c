#include "lab/players.h"

#include "bots/bot.h"
#include "document/scenario.h"

gboolean ply_player_lacks_program(const PlyPlayer *player) {
  return ply_player_is_bot(player) && !ply_bot_get_spec(player);
}

PlyPlayer *ply_player_unattended(PlyPlayer *player, const PlyGame *game, int seat) {
  return player->agent->is_human || ply_player_lacks_program(player)
             ? ply_player_new_default(game, seat)
             : ply_player_ref(player);
}

PlyPlayer *ply_player_spawn(PlyPlayer *player, gboolean is_watched, GError **error) {
  return ply_bot_get_spec(player) ? ply_bot_spawn(player, is_watched, error)
                                  : ply_player_ref(player);
}

void ply_players_tell_end(const PlyMatch *match, const PlyTick *tick, GCancellable *cancellable) {
  for (int seat = 0; seat < match->state->n_players; seat++)
    if (tick->turns[seat].move != PLY_NO_MOVE)
      ply_match_tell_end(match, seat, match->state->players[seat].outcome, cancellable, NULL);
}

gboolean ply_player_learn_params(const PlyPlayer *player, const PlyGame *game,
                                 const PlyMatch *match, int seat, GCancellable *cancellable,
                                 GError **error) {
  if (!ply_bot_get_spec(player))
    return TRUE;
  PlySetup setup = ply_setup_defaults(game);
  gboolean has_move =
      match && seat < match->state->n_players && ply_state_is_playing(match->state, seat);
  g_autoptr(PlyScenario) usual = has_move ? NULL : ply_scenario_new_standard(&setup, 1, error);
  if (!has_move && !usual)
    return FALSE;
  if (ply_bot_learn_params(player, usual ? ply_scenario_end(usual) : match, usual ? 0 : seat,
                           cancellable, error))
    return TRUE;
  if (!g_cancellable_is_cancelled(cancellable))
    g_prefix_error(error, "%s ",
                   _("The bot was first asked with its defaults, to learn its parameters."));
  return FALSE;
}

PlyPlayer *ply_player_tune(PlyPlayer *player, const PlyGame *game, const char *assignments,
                           GError **error) {
  PlyParams params = ply_player_params(player);
  if (player->agent->is_external && !params.specs)
    return ply_fail_null(error, "%s",
                         _("the bot declares no parameters; its first reply must have “params”"));
  return ply_params_parse(&params, assignments, error) && ply_params_suit(&params, game, error)
             ? ply_player_with_params(player, &params)
             : NULL;
}
