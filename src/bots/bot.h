/* A player that is another program. docs/bots.md gives the protocols.
 *
 * Files hold only `player N: bot` and what the bot answered, never its command. Every function here
 * may be called from any thread, and none of them waits for the bot. */
#pragma once

#include "model/player.h"
#include "os/child.h"

#define PLY_BOT_JSON "json"
#define PLY_BOT_TIMEOUT_MS 1000
#define PLY_BOT_MAX_TIMEOUT_MS 3600000
#define PLY_BOT_MAX_PROCESSES 64

/* Gives the words to run in place of `words`, such as the same inside a sandbox, and may set
 * `limits`. It is called once, when the player is made. */
typedef GStrv (*PlyBotWrapFunc)(const char *const *words, PlyProcessLimits *limits, gpointer data,
                                GError **error);

typedef struct {
  const char *command;  /* split into words as a shell would, but run without one */
  const char *folder;   /* where it runs; NULL for the current folder */
  const char *protocol; /* NULL or PLY_BOT_JSON, or one that the game declares */
  int timeout_ms;       /* for each move; 0 waits for ever */
  /* How many threads may ask at once, each with its own process. Others wait. 0 means 1. */
  int n_processes;
  /* Asks for drawings only when someone is tracing, which suits games that are not kept. */
  gboolean is_unwatched;
  PlyBotWrapFunc wrap; /* may be NULL */
  gpointer wrap_data;
  const char *name; /* what its owner calls it; may be NULL */
  PlyWarnFunc warn; /* may be NULL */
} PlyBotSpec;

/* Adds the agent `bot` to every game. Call it once, after the games are registered. */
void ply_bots_register(void);

/* The names of the protocols in which `game` can be played, PLY_BOT_JSON first. */
GStrv ply_bot_protocols(const PlyGame *game);

/* Copies the spec. A command that cannot be split or an unknown protocol is a PLY_ERROR_INPUT.
 * The program starts when it is first asked, and again after any failure, which is a
 * PLY_ERROR_AGENT. It ends, with all that it started, when the last reference is dropped. */
PlyPlayer *ply_bot_new(const PlyGame *game, const PlyBotSpec *spec, GError **error);

/* Fails with PLY_ERROR_INPUT if the program is not there to be run. It starts nothing. */
gboolean ply_bot_find_program(const PlyPlayer *player, GError **error);

/* TRUE also for a bot read from a file, which has no program and can only replay. */
gboolean ply_player_is_bot(const PlyPlayer *player);

/* NULL for any player that ply_bot_new() did not make. The functions below accept those too. */
const PlyBotSpec *ply_bot_get_spec(const PlyPlayer *player);

/* Ends the program, so that the next question starts a new one. A question that is under way is
 * put to the new one. */
void ply_bot_restart(const PlyPlayer *player);

/* The same, but a program that is not being asked has its input closed, and time to finish. */
void ply_bot_dismiss(const PlyPlayer *player);

/* 0 while it is not running. */
int ply_bot_get_pid(const PlyPlayer *player);

/* How long its last move took; negative before the first. */
double ply_bot_get_last_ms(const PlyPlayer *player);

/* The message of its last question, if that failed. */
char *ply_bot_dup_failure(const PlyPlayer *player);

/* What a bot's PlyTurn.output holds besides its reply. */
typedef struct {
  char *log; /* its standard error and stray prints during that tick; never NULL */
  double ms; /* negative if unknown */
  GStrv warnings;
} PlyBotOutput;

/* `output` may be NULL, or anything that a file held. */
PlyBotOutput ply_bot_output_read(GBytes *output);
void ply_bot_output_clear(PlyBotOutput *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyBotOutput, ply_bot_output_clear)
