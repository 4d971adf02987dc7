/* The other side of the protocols: a built-in agent that answers as a bot. */
#pragma once

#include "bots/protocol/request.h"

/* The request for the largest board, when it is full, is about a third of this. */
#define PLY_MAX_REQUEST_MIB 2

typedef struct PlyServer PlyServer;

/* `player` is "agent name=value …", or NULL for each game's default. */
PlyServer *ply_server_new(const char *player, const char *protocol, GError **error);
void ply_server_free(PlyServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyServer, ply_server_free)

/* NULL unless its protocol is that of a web server: see web-server.h. */
const PlyWebProtocol *ply_server_get_web(const PlyServer *server);

/* Appends the reply, as JSON, to a position that stands alone, and takes the question's state. It
 * remembers nothing, so several threads may ask at once. */
gboolean ply_server_answer(const PlyServer *server, PlyBotRequest *question,
                           GCancellable *cancellable, GString *reply, GError **error);

/* Takes one line of input, without its end. If that completes a position, `reply` is set to the
 * line to answer with; otherwise it is emptied. */
gboolean ply_server_feed(PlyServer *server, const char *line, gsize length, GString *reply,
                         GError **error);

/* Fails if the input ended inside a position. */
gboolean ply_server_finish(PlyServer *server, GError **error);
