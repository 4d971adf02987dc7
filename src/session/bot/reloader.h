/* Restarts each of a session's bots when its code changes on disk, and asks the watched one again.
 * It also ends the process of a bot that leaves its seat. */
#pragma once

#include "session/session.h"

typedef struct PlyBotReloader PlyBotReloader;

/* The session owns it. */
PlyBotReloader *ply_bot_reloader_new(PlySession *session);

/* As if the code of each had changed. */
void ply_bot_reloader_restart_all(PlyBotReloader *self);

/* The watched bot's answer in this position before its last restart, or NULL. */
const PlyExplanation *ply_bot_reloader_get_before(const PlyBotReloader *self);
