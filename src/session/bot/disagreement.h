/* Takes a session to where its watched bot disagrees with a reference. */
#pragma once

#include "lab/compare/compare.h"
#include "session/session.h"

/* Looks from the first tick, or else after this one, and plays on if the recording ends too soon.
 * `owner` and `slot` are the job's. Unless that is cancelled, `scope` gets what the search has
 * settled, and `done` gets the owner, before the session moves. */
void ply_session_find_disagreement(PlySession *session, PlyPlayer *reference, PlyScope *scope,
                                   gboolean from_start, gpointer owner, GCancellable **slot,
                                   GSourceOnceFunc done);
