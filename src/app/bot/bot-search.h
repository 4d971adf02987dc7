/* Takes a window to where its watched bot disagrees with a reference. */
#pragma once

#include "app/kit/panel.h"
#include "lab/compare/compare.h"

/* Looks from the first tick, or else after this one, and plays on if the recording ends too soon.
 * `slot` is the errand's. Unless that is cancelled, `done` gets the panel before the window moves.
 */
void ply_bot_search(PlyPanel *panel, PlyPlayer *reference, PlyDifferences wanted,
                    gboolean from_start, GCancellable **slot, GSourceOnceFunc done);
