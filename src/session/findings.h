/* What blame and review have found about the branch on screen, and the searches for it.
 * The session emits PLY_CHANGED_FINDINGS when any of it changes. */
#pragma once

#include "lab/blame/review.h"
#include "session/session.h"

typedef struct PlyFindings {
  PlyBlame *blame;     /* may be NULL */
  PlyReview *review;   /* may be NULL */
  const char *warning; /* why a test of this verdict may not fail, or NULL */
  guint64 budget;      /* of the last search for a verdict */
  double progress;     /* of the search under way, from 0 to 1 */
  GCancellable *searching, *asking_again;
} PlyFindings;

/* Made when first asked for, and owned by the session. */
PlyFindings *ply_findings_of(PlySession *session);

/* Each pauses the game, and takes the place of a search under way. The game must have a judge. */
void ply_findings_blame(PlySession *session, guint64 budget);
void ply_findings_review(PlySession *session);
void ply_findings_stop(PlySession *session);

/* Stops, and drops what was found. It emits nothing. */
void ply_findings_forget(PlySession *session);

/* The watched player if it has lost or stalled there, else another that has, or PLY_NO_SEAT. */
int ply_findings_find_loser(PlySession *session, const PlyState *state);

/* Adds the verdict to the board's scene, if it is about that position. */
void ply_findings_decorate(PlySession *session, PlyScene *scene);

/* Whether the board shows the position that the verdict is about. */
gboolean ply_findings_is_at_verdict(PlySession *session);

/* What is known of an option of the decision on screen. FALSE if it was not judged. */
gboolean ply_findings_get_ruling(PlySession *session, PlyMove move, PlyRuling *ruling);

/* The watched player's mistakes: the review's, and the verdict's. */
typedef struct {
  guint32 tick;
  gboolean is_proven;
} PlyMistakeMark;

GArray *ply_findings_list_mistakes(PlySession *session);
