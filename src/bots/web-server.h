/* A built-in agent as a web server, for a game's PlyWebProtocol. It belongs to the main thread. */
#pragma once

#include "bots/server.h"

typedef struct PlyWebServer PlyWebServer;

/* Listens at once. `server` must have a web protocol, and outlive it. Port 0 is any that is free.
 * `warn` hears of each request that is refused or answered late, since an engine seldom says. */
PlyWebServer *ply_web_server_new(const PlyServer *server, const char *host, int port,
                                 void (*warn)(const char *sentence), GError **error);
void ply_web_server_free(PlyWebServer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyWebServer, ply_web_server_free)

/* "http://127.0.0.1:8000". */
char *ply_web_server_dup_address(const PlyWebServer *self);

/* Answers until it is cancelled. */
void ply_web_server_run(PlyWebServer *self, GCancellable *cancellable);
