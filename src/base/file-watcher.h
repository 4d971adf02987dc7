/* Tells when files or folders have changed on disk. It belongs to the main thread. */
#pragma once

#include "base/base.h"

typedef struct PlyFileWatcher PlyFileWatcher;

typedef gboolean (*PlyFileFilter)(gpointer data, GFile *file, GFileMonitorEvent event);

/* Editors save in several moves, so `changed` is called once a burst of changes is over, or has
 * gone on for two seconds. It may free the watcher. With no `matters`, every change counts. */
PlyFileWatcher *ply_file_watcher_new(GSourceOnceFunc changed, PlyFileFilter matters, gpointer data);
void ply_file_watcher_free(PlyFileWatcher *watcher);

/* Watches these files, and what lies directly in these folders, and no others. TRUE if one of them
 * was not watched before. */
gboolean ply_file_watcher_follow(PlyFileWatcher *watcher, GFile *const *files, guint n_files);

/* Acts as if something had changed. */
void ply_file_watcher_trigger(PlyFileWatcher *watcher);
