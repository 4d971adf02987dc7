/* The verdicts on a document's expectations, and how they look on the board. */
#pragma once

#include "document/check.h"
#include "session/session.h"

/* Whether the position on screen is the end of the main line, which expectations are about. */
gboolean ply_session_is_at_judged_position(PlySession *session);

/* A GRcBox. While a worker runs it, others may read only the first two fields. */
typedef struct {
  PlyMatch *match; /* the position judged */
  GArray *expectations;
  PlyCheckResult *report; /* NULL until it has run, or on failure */
  GError *error;
  const PlyVerdict *failed_play; /* the first such verdict, or NULL */
  GArray *path;                  /* PlyPoint: where that player went */
} PlyLiveCheck;

PlyLiveCheck *ply_live_check_new(const PlyScenario *scenario);
/* Plays the game out, so it belongs on a worker. Both take a PlyLiveCheck. */
void ply_live_check_run(gpointer data, GCancellable *cancellable);
void ply_live_check_unref(gpointer data);

/* Whether only another board or another program could make it come out otherwise. */
gboolean ply_live_check_is_about(const PlyLiveCheck *self, const PlyScenario *scenario);

/* A sentence if a bot gave the check another move than it gave for the screen; otherwise NULL. */
char *ply_live_check_find_doubt(const PlyLiveCheck *self, PlySession *session);

/* Expected against actual. With a NULL check it only lists its layer. */
void ply_live_check_describe(const PlyLiveCheck *self, PlyScene *scene);
