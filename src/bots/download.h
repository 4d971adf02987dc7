/* A game from a web address. Only an address that the user has just typed may come here: never one
 * from a file, a paste or a lesson. Every function waits, and may be called from any thread. */
#pragma once

#include "bots/transport/http.h"
#include "document/scenario.h"

#define PLY_DOWNLOAD_PATIENCE_MS 20000

/* What the addresses of games look like: "https://…/game/ID". */
char *ply_address_examples(void);

/* The text of a file, from a game's PlyWebSource. It follows no redirection. Each answer, and each
 * message of a websocket, must be whole within `patience_ms`. */
char *ply_download(const char *address, int patience_ms, GCancellable *cancellable, GError **error);

PlyScenario *ply_scenario_download(const char *address, GCancellable *cancellable, GError **error);

/* An argument of the command line, which is an address or a path. */
PlyScenario *ply_scenario_open(const char *argument, GCancellable *cancellable, GError **error);
