/* The inside of a bot, shared by the files that are named below. */
#pragma once

#include "bots/bot.h"
#include "bots/transport/channel.h"
#include "bots/visit.h"

/* One of the bot's processes, running or not. The thread that makes it busy may use its channel
 * without the lock, but takes the lock to replace the channel. */
typedef struct {
  PlyChannel *channel; /* NULL while nothing runs */
  PlyVisit *visit;     /* in its place, for a web server */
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

/* What a web server's answer adds to everyone's next request. */
typedef struct {
  guint32 tick;
  int seat, latency_ms;
  char *shout;
} PlyAnswerNote;

typedef struct {
  PlyBotSpec spec;
  const PlyGame *game;
  const PlyProtocol *protocol; /* NULL for JSON; its fallback, once that was needed */
  const PlyWebProtocol *web;   /* that protocol's, or NULL */
  PlyChildSpec program;
  GUri *address; /* in place of a program, or NULL */
  GMutex lock;
  GCond released;
  PlyBotProcess *processes;
  char *failure;
  PlyDeclared *declared;
  PlyAnswerNote answers[2]; /* by the tick's parity, since the seats are asked one by one */
} PlyBot;

/* A decision that is being asked of a busy process. */
typedef struct {
  PlyBot *bot;
  PlyBotProcess *process;
  const PlyRequest *request;
  PlyDecision *decision;
} PlyQuery;

/* What a query with no settings needs of its own, so that its answer can be dropped. */
typedef struct {
  PlyRequest request;
  PlyDecision decision;
} PlyRehearsal;

/* `query` without its settings. The result points into `rehearsal`. */
PlyQuery ply_rehearsal_init(PlyRehearsal *rehearsal, const PlyQuery *query);
void ply_rehearsal_clear(PlyRehearsal *rehearsal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyRehearsal, ply_rehearsal_clear)

typedef struct {
  json_object *reply;
  const GString *line; /* which that was parsed from */
  PlyWarnings *warnings;
  const char *log;
  gint64 microseconds;
} PlyBotAnswer;

/* bot.c. NULL for any player that ply_bot_new() did not make. */
PlyBot *ply_bot_of(const PlyPlayer *player);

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

/* query.c */
gboolean ply_bot_knows_params(const PlyBot *bot);
const PlyParamSpec *ply_bot_find_params(gpointer data);
/* All but the id. They point to `params`, which this fills in. */
PlyRequestTerms ply_query_terms(const PlyQuery *query, gboolean has_answered, PlyParams *params);
gboolean ply_query_accept(const PlyQuery *query, const PlyBotAnswer *answer, GError **error);
gboolean ply_replay_output(const PlyRequest *request, PlyDecision *decision, GError **error);
void ply_pass_on_warnings(const PlyWarnings *warnings, PlyTrace *trace, PlyWarnFunc warn);
void ply_pass_on_lapse(const PlyRequest *request, PlyDecision *decision, const char *lapse,
                       PlyWarnFunc warn);

/* asking-web.c */
gboolean ply_query_ask_web(const PlyQuery *query, GError **error);

/* asking.c, for the bot's PlyAgent. */
gboolean ply_bot_decide(PlyRequest *request, PlyDecision *decision, GError **error);
gboolean ply_bot_finish(gpointer data, GCancellable *cancellable, GError **error);
gboolean ply_bot_tell_end(gpointer data, const PlyState *state, int seat, PlyOutcome outcome,
                          GCancellable *cancellable, GError **error);
