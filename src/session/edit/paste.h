/* Puts a pasted position into a session, as one edit that can be undone. */
#pragma once

#include "session/session.h"

/* `pasted` and `is_bare` are as ply_pasted_text_read() gives them. It may change `pasted`. */
void ply_session_paste(PlySession *session, PlyScenario *pasted, gboolean is_bare);
