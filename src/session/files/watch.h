/* Notices when someone else changes or removes a session's file. The document stays as it is. */
#pragma once

#include "session/session.h"

/* Says which version of `file` the session has just read or written, as ply_file_stamp() gives it.
 * From then on the session's file is watched. */
void ply_session_set_stamp(PlySession *session, GFile *file, const char *stamp);

/* PLY_UNKNOWN_STAMP if it has done neither. */
const char *ply_session_get_stamp(PlySession *session, GFile *file);

/* Looks at the file, which may have changed while nobody watched. */
void ply_session_check_file(PlySession *session);
