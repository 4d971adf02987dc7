/* Where a recorded game was lost. A proof finds the last tick at which the player still had a
 * saving move. Where there is no proof, the verdict is one of the player's blunders. */
#pragma once

#include "lab/blame/forecast.h"

typedef enum {
  PLY_BLAME_MISTAKE,
  PLY_BLAME_UNLUCKY,      /* the move played saved, and what was drawn next lost */
  PLY_BLAME_ALREADY_LOST, /* at the start of the recording, or of the last ball's flight */
  PLY_BLAME_UNDECIDED,    /* nothing is proven, and no move was a blunder */
  PLY_BLAME_STALLED,
  PLY_BLAME_NOT_LOST,
  PLY_BLAME_UNFINISHED,
  PLY_N_BLAME_RESULTS,
} PlyBlameResult;

typedef struct {
  PlyBlameResult result;
  int seat;
  PlyMatch *match; /* the decisive position, the start of the loop, or else the end */
  PlyMove played;  /* from there, or PLY_NO_MOVE */
  PlyMoveSet saving;
  PlyJudgement judgement; /* for a stall, its line is the loop */
  /* No depth cut-off bears on the result: not here, and not at any later tick. */
  gboolean is_exact;
  int depth;                /* otherwise, that of the shallowest search that it rests on */
  guint32 proven_from;      /* every tick from this one on is proven lost */
  guint32 loop_length;      /* 0 if no position comes back */
  gboolean is_solved;       /* the game's solver has ruled here, and found the moves that follow */
  PlyMoveSet sure;          /* those that win whatever is drawn */
  gboolean is_gamble;       /* the move played only gave up such a win */
  gboolean is_solver_spent; /* it could have ruled, with a larger budget */
  /* A gamble, or a move that lost only to what came later: the plain standard does not fault it. */
  gboolean needs_foresight;
  PlyDiagnosis diagnosis;
  guint64 nodes;         /* that the proof took */
  PlyForecast *forecast; /* NULL after ply_blame_prove() */
  PlyBlunder *blunder;   /* the one that a mistake is, in the forecast; otherwise NULL */
} PlyBlame;

/* It fails if it is cancelled, or if the game has no judge. */
PlyBlame *ply_blame(const PlyTimeline *timeline, int seat, const PlyBlameOptions *options,
                    GError **error);
/* Its two halves: what can be proven; and then the forecast, with the verdict if none was proven.
 */
PlyBlame *ply_blame_prove(const PlyTimeline *timeline, int seat, const PlyBlameOptions *options,
                          GError **error);
gboolean ply_blame_estimate(PlyBlame *blame, const PlyTimeline *timeline,
                            const PlyBlameOptions *options, GError **error);
void ply_blame_free(PlyBlame *blame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyBlame, ply_blame_free)

static inline gboolean ply_blame_is_proven(const PlyBlame *blame) {
  return blame->result == PLY_BLAME_MISTAKE && blame->is_exact;
}

/* What a test should accept: the saving moves, and any other that was not found to lose. */
PlyMoveSet ply_blame_accepted(const PlyBlame *blame);

/* Whether the player, asked afresh a few times, always plays a move that is not `accepted`. */
gboolean ply_mistake_recurs(const PlyMatch *match, int seat, PlyMoveSet accepted,
                            GCancellable *cancellable, gboolean *recurs, GError **error);

/* The first tick at which the player is out, or else the one after the recording's last. */
guint32 ply_find_exit_tick(const PlyTimeline *timeline, int seat);

/* For blame.c: fills in the loop of a stalled game. */
void ply_blame_find_loop(PlyBlame *blame, const PlyTimeline *timeline, PlyEffort *effort);

/* For JSON: "mistake", "saves". */
const char *ply_blame_result_name(PlyBlameResult result);
const char *ply_prospect_name(PlyProspect prospect);

/* For people. The remark and the proof may be NULL. */
char *ply_blame_headline(const PlyBlame *blame);
char *ply_blame_reason(const PlyBlame *blame);
char *ply_blame_remark(const PlyBlame *blame);
char *ply_blame_certainty(const PlyBlame *blame); /* "Proven", "Estimated", "Fatal" or NULL */
char *ply_blame_proof(const PlyBlame *blame);     /* what exactly was shown */

/* "safe", "losing" or "unknown": an estimate counts as unknown. The detail is a sentence. */
const char *ply_ruling_label(PlyRuling ruling);
char *ply_ruling_detail(PlyRuling ruling);

/* Adds the move played, the saving moves, the line and the marks to the decisive position. */
void ply_blame_describe(const PlyBlame *blame, PlyScene *scene);
