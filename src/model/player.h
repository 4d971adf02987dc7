/* An agent with its parameters. It never changes, so threads share it. */
#pragma once

#include "model/agent.h"

typedef struct PlyPlayer PlyPlayer;
struct PlyPlayer {
  const PlyAgent *agent;
  PlyParams params;
  gpointer data;
  GDestroyNotify free_data;
  /* A program declares its parameters only once it runs, and may declare others later. So it has
   * no `params`, and its values are kept as "name=value …", interned, or NULL for its defaults. */
  const char *settings;
  PlyPlayer *lender; /* whose `data` this is, or NULL */
};

/* `params` is NULL for the defaults. */
PlyPlayer *ply_player_new(const PlyAgent *agent, const PlyParams *params);

/* For an agent that needs more than parameters, such as a bot's process. Files never hold `data`,
 * and the agent must guard it against calls from several threads. */
PlyPlayer *ply_player_new_full(const PlyAgent *agent, const PlyParams *params, gpointer data,
                               GDestroyNotify free_data);
PlyPlayer *ply_player_new_default(const PlyGame *game, int seat);

/* An agent's parameters, or those that a program has declared so far, with the settings that fit.
 */
PlyParams ply_player_params(const PlyPlayer *player);

/* The same player, with the same process if it is a program, but with other values. */
PlyPlayer *ply_player_with_params(PlyPlayer *player, const PlyParams *params);
PlyPlayer *ply_player_with_settings(PlyPlayer *player, const char *settings);

/* `name`, followed by the values that differ from their defaults. */
char *ply_player_format_as(const PlyPlayer *player, const char *name);

/* Refuses a move that the game does not have. */
gboolean ply_params_suit(const PlyParams *params, const PlyGame *game, GError **error);

/* "agent name=value …". */
PlyPlayer *ply_player_parse(const PlyGame *game, const char *text, GError **error);
char *ply_player_format(const PlyPlayer *player);
char *ply_player_format_with_defaults(const PlyPlayer *player);

gboolean ply_player_equal(const PlyPlayer *a, const PlyPlayer *b);

PlyPlayer *ply_player_ref(PlyPlayer *player);
void ply_player_unref(PlyPlayer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyPlayer, ply_player_unref)
