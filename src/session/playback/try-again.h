/* Goes back to just before a blunder, on a new branch, so that the game that was played is kept. */
#pragma once

#include "lab/blame/blunder.h"
#include "session/session.h"

/* A person's game waits for a key. Any other player is asked again, a bot after a restart, and a
 * notice says whether it does better. */
gboolean ply_try_again(PlySession *session, PlyBlunder *blunder, GError **error);

/* The same, with a person in the seat. */
gboolean ply_try_in_person(PlySession *session, PlyBlunder *blunder, GError **error);
