/* Players for games that nobody attends. */
#pragma once

#include "model/match.h"

/* Whether it is a bot that was read from a file, and so can only repeat its recorded answers. */
gboolean ply_player_lacks_program(const PlyPlayer *player);

/* `player`, or the seat's default agent in place of a human or of a bot with no program. */
PlyPlayer *ply_player_unattended(PlyPlayer *player, const PlyGame *game, int seat);

/* The player for one of many games: a bot gets a process of its own, and any other is shared.
 * `is_watched` says whether what the bot draws will be kept. */
PlyPlayer *ply_player_spawn(PlyPlayer *player, gboolean is_watched, GError **error);

/* Tells each bot whose game ended with `tick`, which has just been played, if it asked to know. */
void ply_players_tell_end(const PlyMatch *match, const PlyTick *tick, GCancellable *cancellable);

/* Has a bot declare its parameters, by asking it about `match`, or about the game's standard start
 * if that is NULL or `seat` has no move there. Any other player has nothing to declare. */
gboolean ply_player_learn_params(const PlyPlayer *player, const PlyGame *game,
                                 const PlyMatch *match, int seat, GCancellable *cancellable,
                                 GError **error);

/* The player with these values, "name=value …", besides those that it has. A bot must have declared
 * its parameters already. */
PlyPlayer *ply_player_tune(PlyPlayer *player, const PlyGame *game, const char *assignments,
                           GError **error);
