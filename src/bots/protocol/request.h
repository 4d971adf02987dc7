/* The line of JSON that a bot is sent each tick. */
#pragma once

#include "bots/protocol/declaration.h"
#include "model/agent.h"
#include "model/wire.h"

#define PLY_BOT_JSON "json"

/* The names of the protocols in which `game` can be played, PLY_BOT_JSON first. */
GStrv ply_bot_protocols(const PlyGame *game);

/* `protocol` becomes NULL for JSON, which a NULL `name` stands for too. */
gboolean ply_protocol_find(const PlyGame *game, const char *name, const PlyProtocol **protocol,
                           GError **error);

/* The one in which the game's bots are web servers, or NULL. */
const PlyProtocol *ply_protocol_find_web(const PlyGame *game);

/* What a request says besides the position. */
typedef struct {
  guint id;
  gboolean wants_drawings;
  int timeout_ms;                    /* 0 for none */
  const PlyDeclaration *declaration; /* NULL to send no `params` */
  const PlyParams *params;
} PlyRequestTerms;

/* Each appends a line, with its newline. The second is the one that `tell_end` asks for. */
void ply_request_write(const PlyRequest *request, const PlyDecision *decision,
                       const PlyRequestTerms *terms, GString *json);
void ply_request_write_end(const PlyState *state, int seat, PlyOutcome outcome, GString *json);

/* A request as the bot's side reads it. */
typedef struct {
  PlyState *state;
  int seat;
  guint64 seed; /* of a match in which the seat's first draw is the request's `seed` */
  gboolean wants_drawings;
} PlyBotRequest;

gboolean ply_bot_request_read(const char *line, gsize length, PlyBotRequest *question,
                              GError **error);
void ply_bot_request_clear(PlyBotRequest *question);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyBotRequest, ply_bot_request_clear)
