/* Takes a window to where its watched bot disagrees with a reference. */
#pragma once

#include "app/window.h"
#include "bots/compare.h"

/* Looks from the first tick, or else after this one, and plays on if the recording ends too soon.
 * `done` is called in the end, even if the search was cancelled, and before the window moves. */
void ply_bot_search(PlyWindow *window, PlyPlayer *reference, PlyDifferences wanted,
                    gboolean from_start, GCancellable *cancellable, GSourceOnceFunc done,
                    gpointer source);
