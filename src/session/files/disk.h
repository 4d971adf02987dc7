/* Reads and writes a session's files in the background. It asks the user nothing. */
#pragma once

#include "session/session.h"

/* A scenario on its way to or from a file. */
typedef struct {
  PlyScenario *scenario; /* one that was read may be taken */
  GFile *file;
  char *stamp; /* of the file as it now is */
  GError *error;
  gboolean is_in_conflict; /* nothing was written, since the file is not the version expected */
} PlyTransfer;

typedef void (*PlyTransferFunc)(PlyTransfer *transfer, gpointer data);

/* `done` is not called if the session closes first. A file of another kind, such as a map, gives
 * the scenario its name as a title. */
void ply_session_read(PlySession *session, GFile *file, PlyTransferFunc done, gpointer data);

/* Takes `scenario`, which was read just after ply_file_stamp() gave `stamp`, and opens it. `file`
 * and `stamp` may be NULL. */
void ply_session_open_read(PlySession *session, PlyScenario *scenario, GFile *file,
                           const char *stamp, PlyOpening opening);

/* Saves the document. With a `stamp`, only that version of the file is replaced. Closing the
 * session does not stop it, so `done` is always called. */
void ply_session_save(PlySession *session, GFile *file, const char *stamp, PlyTransferFunc done,
                      gpointer data);

/* The same for another scenario, such as a test, which it takes. */
void ply_session_write(PlySession *session, PlyScenario *scenario, GFile *file,
                       PlyTransferFunc done, gpointer data);

/* Saving writes a scenario, so it must never replace a file of another kind. */
gboolean ply_file_is_scenario(GFile *file);
