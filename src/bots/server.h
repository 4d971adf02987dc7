/* The other side of the protocols: a built-in agent that answers as a bot. */
#pragma once

#include "base/base.h"

typedef struct PlyServer PlyServer;

/* `player` is "agent name=value …", or NULL for each game's default. */
PlyServer *ply_server_new(const char *player, const char *protocol, GError **error);
void ply_server_free(PlyServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyServer, ply_server_free)

/* Takes one line of input, without its end. If that completes a position, `reply` is set to the
 * line to answer with; otherwise it is emptied. */
gboolean ply_server_feed(PlyServer *server, const char *line, gsize length, GString *reply,
                         GError **error);

/* Fails if the input ended inside a position. */
gboolean ply_server_finish(PlyServer *server, GError **error);
