/* Tells when a bot's code has changed on disk. It belongs to the main thread. */
#pragma once

#include "bots/bot.h"

typedef struct PlyBotWatcher PlyBotWatcher;

/* Whether a file's name is that of code which an interpreter runs. */
gboolean ply_bot_is_script(const char *name);

/* `changed` is called once a burst of changes is over. It may free the watcher. */
PlyBotWatcher *ply_bot_watcher_new(const PlyBotSpec *spec, GSourceOnceFunc changed, gpointer data);
void ply_bot_watcher_free(PlyBotWatcher *watcher);
