/* What blame and review have found about each branch, and the searches for it. All here is about
 * the branch on screen. The session emits PLY_CHANGED_FINDINGS when any of it changes. */
#pragma once

#include "lab/blame/review.h"
#include "session/session.h"

typedef struct {
  const PlyBranch *branch; /* only to tell it from the others */
  guint32 last;            /* its last tick, when this was found */

  PlyBlame *blame;       /* may be NULL */
  PlyReview *review;     /* may be NULL */
  PlyForecast *forecast; /* of the last search that ended; may be NULL */
  PlyForecast *filling;  /* of the search under way; may be NULL */
  const char *warning;   /* why a test of this verdict may not fail, or NULL */
  guint64 budget;        /* of the last search for a verdict */
  double progress;       /* of the search under way, from 0 to 1 */
  gboolean is_reusable;  /* no search has left `forecast` half done, or is still leaving it */
  gboolean shows_refutation;
  GCancellable *searching, *asking_again;
} PlyFindings;

/* Made when first asked for, and owned by the session. It lasts until its branch changes. */
PlyFindings *ply_findings_of(PlySession *session);

/* Each pauses the game, and takes the place of a search under way. The game must have a judge. */
void ply_findings_blame(PlySession *session, guint64 budget);
void ply_findings_review(PlySession *session);
void ply_findings_stop(PlySession *session);

/* Shows a forecast of this branch that was made elsewhere. The next search makes its own. */
void ply_findings_adopt(PlySession *session, PlyForecast *forecast);

/* Stops, and drops what was found. */
void ply_findings_forget(PlySession *session);

/* The watched player if it has lost or stalled there, else another that has, or PLY_NO_SEAT. */
int ply_findings_find_loser(PlySession *session, const PlyState *state);

/* As far as it is known. May be NULL. */
PlyForecast *ply_findings_get_forecast(PlySession *session);

/* The watched player's PlyBlunders so far, the costliest first. */
GPtrArray *ply_findings_list_blunders(PlySession *session);

/* The one that the board shows, or NULL. Unref it. */
PlyBlunder *ply_findings_find_blunder(PlySession *session);

/* Goes to the next on the list, and after the last to the first. FALSE if there is none. */
gboolean ply_findings_go_to_next_blunder(PlySession *session);

/* Chooses a blunder's line on the board: its refutation, or else how the better move goes on. */
void ply_findings_show_refutation(PlySession *session, gboolean shows_refutation);

/* Adds the coach's advice, the verdict or a blunder to the scene, if it is about that position. */
void ply_findings_decorate(PlySession *session, PlyScene *scene);

/* Whether the board shows the position that the verdict is about. */
gboolean ply_findings_is_at_verdict(PlySession *session);

/* What is known of an option of the decision on screen. FALSE if it was not judged. */
gboolean ply_findings_get_ruling(PlySession *session, PlyMove move, PlyRuling *ruling);
double ply_findings_get_points(PlySession *session, PlyMove move); /* or NAN */
