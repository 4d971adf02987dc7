/* The user's bots, which the settings remember by game and name. */
#pragma once

#include "bots/bot.h"

GStrv ply_bot_list_names(const PlyGame *game);

/* A new player each time, with a process of its own. NULL if there is no such bot. */
PlyPlayer *ply_bot_list_make(const PlyGame *game, const char *name);

/* Puts `spec` in the place of the bot called `former`. Without `former` it adds, and without `spec`
 * it removes. */
void ply_bot_list_replace(const PlyGame *game, const char *former, const PlyBotSpec *spec);

/* A section with an item for each of the game's bots, whose target is its name. */
void ply_bot_list_append_to(GMenu *menu, const PlyGame *game, const char *action);
