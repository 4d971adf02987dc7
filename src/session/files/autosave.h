/* Keeps a draft of a session's unsaved work, for the next start after a kill. */
#pragma once

#include "session/files/draft.h"
#include "session/session.h"

/* The draft is deleted when the work is saved, and when the session closes. */
void ply_autosave_start(PlySession *session);

/* Opens what ply_draft_read() gave, as unsaved work. It takes `scenario` and `draft`, which stays
 * on disk until the session's own draft stands in for it. */
void ply_autosave_restore(PlySession *session, PlyDraft *draft, PlyScenario *scenario,
                          GFile *origin, const char *stamp);
