/* The inside of a bot, shared by bot.c, processes.c and asking.c. */
#pragma once

#include "bots/bot.h"
#include "bots/transport/channel.h"

/* One of the bot's processes, running or not. The thread that makes it busy may use its channel
 * without the lock, but takes the lock to replace the channel. */
typedef struct {
  PlyChannel *channel; /* NULL while nothing runs */
  GString *question;
  GThread *thread; /* that asked last, so that games in parallel each keep their process */
  gboolean is_busy;
  gboolean is_stale;   /* a restart came while it was busy */
  gboolean has_values; /* its question has `params` */
} PlyBotProcess;

/* What a program has declared. The bots that are spawned from one share it, so that each new
 * process has its values from its first request on. */
typedef struct {
  const PlyDeclaration *declaration; /* NULL for none */
  int is_current;                    /* FALSE until it answers, and whenever it may have changed */
} PlyDeclared;

typedef struct {
  PlyBotSpec spec;
  const PlyGame *game;
  const PlyProtocol *protocol; /* NULL for JSON; its fallback, once that was needed */
  PlyChildSpec program;
  GMutex lock;
  GCond released;
  PlyBotProcess *processes;
  char *failure;
  PlyDeclared *declared;
} PlyBot;

/* processes.c */
PlyBotProcess *ply_process_claim(PlyBot *bot, gboolean waits, GCancellable *cancellable);
PlyBotProcess *ply_process_wait_for(PlyBot *bot, GCancellable *cancellable);
gboolean ply_process_end(PlyBot *bot, PlyBotProcess *process);
void ply_process_dismiss(PlyBot *bot, PlyBotProcess *process);
void ply_process_release(PlyBot *bot, PlyBotProcess *process, const GError *error);
gboolean ply_process_start(PlyBot *bot, PlyBotProcess *process, const PlyProtocol *protocol,
                           GError **error);
/* These three need the lock held. */
void ply_process_kill(PlyBotProcess *process);
void ply_process_clear(PlyBotProcess *process);
void ply_process_vacate(PlyBot *bot, PlyBotProcess *process);

/* asking.c. All but the first are for the bot's PlyAgent. */
gboolean ply_bot_knows_params(const PlyBot *bot);
const PlyParamSpec *ply_bot_find_params(gpointer data);
gboolean ply_bot_decide(PlyRequest *request, PlyDecision *decision, GError **error);
gboolean ply_bot_finish(gpointer data, GCancellable *cancellable, GError **error);
gboolean ply_bot_tell_end(gpointer data, const PlyState *state, int seat, PlyOutcome outcome,
                          GCancellable *cancellable, GError **error);
