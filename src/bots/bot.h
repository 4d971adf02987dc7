/* A player that is another program. docs/bots.md gives the protocols.
 *
 * Files hold only `player N: bot` and what the bot answered, never its command. Every function here
 * may be called from any thread, and none of them waits for the bot unless it says so. */
#pragma once

#include "bots/protocol/output.h"
#include "bots/protocol/request.h"
#include "bots/transport/http.h"
#include "model/match.h"
#include "os/child.h"
#include "os/sandbox.h"

#define PLY_BOT_TIMEOUT_MS 1000
#define PLY_BOT_USUAL_TIMEOUT (-1) /* stands for that of the bot's protocol */
#define PLY_BOT_START_MS 3000
#define PLY_BOT_MAX_TIMEOUT_MS 3600000
#define PLY_BOT_MAX_PROCESSES 64

typedef struct {
  /* Split into words as a shell would, but run without one. Or the address of a web server. */
  const char *command;
  const char *folder;   /* where it runs; NULL for the current folder */
  const char *protocol; /* NULL or PLY_BOT_JSON, or one that the game declares */
  int timeout_ms;       /* for each move; 0 waits for ever */
  /* How many threads may ask at once, each with its own process. Others wait. 0 means 1. */
  int n_processes;
  /* Asks for drawings only when someone is tracing, which suits games that are not kept. */
  gboolean is_unwatched;
  const PlySandbox *sandbox; /* to run it in; may be NULL: see sandboxed.h */
  const char *name;          /* what its owner calls it; may be NULL */
  PlyWarnFunc warn;          /* hears of faults that do not void a move; may be NULL */
  int start_ms;              /* added to the timeout of a process's first move; 0 for the default */
} PlyBotSpec;

/* Adds the agent `bot` to every game. Call it once, after the games are registered. */
void ply_bots_register(void);

/* The time for a move under the protocol of that name, which may be NULL. */
int ply_bot_usual_timeout(const char *protocol);

/* Why the turn with this output was given the default move, and then what the bot printed. */
char *ply_bot_explain_default(GBytes *output);

/* Copies the spec. A command that cannot be split or an unknown protocol is a PLY_ERROR_INPUT.
 * The program starts when it is first asked, and again after any failure, which is a
 * PLY_ERROR_AGENT. It ends, with all that it started, when the last reference is dropped. */
PlyPlayer *ply_bot_new(const PlyGame *game, const PlyBotSpec *spec, GError **error);

/* The same bot, with the same settings, but with a process of its own. */
PlyPlayer *ply_bot_spawn(const PlyPlayer *player, gboolean is_watched, GError **error);

/* Asks a process of its own about `match`, only to hear what parameters it declares, which
 * ply_player_params() gives from then on. This one waits for the bot. It does nothing if the bot
 * has answered since it last failed or was ended. */
gboolean ply_bot_learn_params(const PlyPlayer *player, const PlyMatch *match, int seat,
                              GCancellable *cancellable, GError **error);

/* Fails with PLY_ERROR_INPUT if the program is not there to be run. It starts nothing. */
gboolean ply_bot_find_program(const PlyPlayer *player, GError **error);

/* TRUE also for a bot read from a file, which has no program and can only replay. */
gboolean ply_player_is_bot(const PlyPlayer *player);

/* NULL for any player that ply_bot_new() did not make. The functions below accept those too. */
const PlyBotSpec *ply_bot_get_spec(const PlyPlayer *player);

/* Whether its protocol has room for scores and drawings. */
gboolean ply_bot_can_draw(const PlyPlayer *player);

/* A bot's name, or an agent's. */
static inline const char *ply_player_label(const PlyPlayer *player) {
  const PlyBotSpec *spec = ply_bot_get_spec(player);
  return spec != NULL && spec->name != NULL ? spec->name : _(player->agent->label);
}

/* Ends the program, so that the next question starts a new one. A question that is under way is
 * put to the new one. */
void ply_bot_restart(const PlyPlayer *player);

/* The same, but a program that is not being asked has its input closed, and time to finish. */
void ply_bot_dismiss(const PlyPlayer *player);

/* 0 while it is not running. */
int ply_bot_get_pid(const PlyPlayer *player);

/* The message of its last question, if that failed. */
char *ply_bot_dup_failure(const PlyPlayer *player);
