/* What blame and review have found about the branch on screen, for the panels that show it. */
#pragma once

#include "lab/blame/review.h"
#include "session/session.h"

typedef struct PlyFindings {
  PlyBlame *blame;   /* may be NULL */
  PlyReview *review; /* may be NULL */
} PlyFindings;

/* Made when first asked for, and owned by the session. */
PlyFindings *ply_findings_of(PlySession *session);
void ply_findings_clear(PlyFindings *findings);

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
