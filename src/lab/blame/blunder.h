/* A move that cost a player expected points, with the move that would have kept them. */
#pragma once

#include "model/judge.h"

/* In expected points: the least that a blunder costs, unless it is fatal or proven. */
#define PLY_BLUNDER_COST 0.1
/* One that costs this much is clear enough to stop a person for, or to make a test of. */
#define PLY_CLEAR_COST 0.3

/* Once it is shared, it never changes. */
typedef struct {
  PlyMatch *match; /* just before the move */
  int seat;
  PlyMove played;
  PlyMoveSet better;    /* never empty; a test of it accepts these */
  double before, after; /* the player's expected points with the best move, and with this one */
  gboolean is_fatal;    /* it ended the player's game at once, and another move would not have */
  gboolean is_proven;   /* to lose, where another move is proven to save; else it is an estimate */
  int depth;            /* of the search that gave the estimate, in ticks */
  PlyJudgement judgement; /* its line is how the best move goes on */
  PlyLine refutation;     /* how the move played is punished; may be empty */
  PlyDiagnosis diagnosis; /* it always has a kind and a reason */
} PlyBlunder;

/* Judges a move that `seat` plays from `match`, with about `nodes`. NULL if it is no blunder, or
 * if it was cancelled. */
PlyBlunder *ply_blunder_find(const PlyMatch *match, int seat, PlyMove played, guint64 nodes,
                             GCancellable *cancellable);

/* A move to be judged by an estimate that is at hand. */
typedef struct {
  const PlyMatch *match;
  int seat;
  PlyMove played;
  const PlyTimeline *timeline; /* the game in which it was played; may be NULL */
  double least_cost;           /* of a blunder that is neither fatal nor proven */
  PlyEffort effort;            /* for a proof */
  gboolean is_refuted;         /* the position that it led to is proven lost */
} PlyPlayedMove;

PlyBlunder *ply_blunder_from_estimate(PlyPlayedMove move, const PlyEstimate *estimate);

/* Proofs take several opponents for one team. They are none, so to be proven lost against them says
 * little about a player's expected points. */
gboolean ply_has_several_opponents(const PlyState *state);

/* A move that is proven to save keeps at least a draw, unless it only saves for now. */
double ply_least_saved_points(const PlyState *state);

/* A proof's line is that of the first move that saves, which may draw where another wins. This puts
 * the line of a clearly better one in its place, and says whether it did. */
gboolean ply_judgement_prefer_best(PlyJudgement *judgement, PlyCase question,
                                   const PlyEstimate *estimate);

/* With nothing but its position and its move. */
PlyBlunder *ply_blunder_new(const PlyMatch *match, int seat, PlyMove played);
PlyBlunder *ply_blunder_ref(PlyBlunder *blunder);
void ply_blunder_unref(PlyBlunder *blunder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyBlunder, ply_blunder_unref)

static inline guint32 ply_blunder_tick(const PlyBlunder *blunder) {
  return blunder->match->state->tick;
}

static inline double ply_blunder_cost(const PlyBlunder *blunder) {
  return blunder->before - blunder->after;
}

static inline gboolean ply_blunder_is_clear(const PlyBlunder *blunder) {
  return blunder->is_fatal || blunder->is_proven || ply_blunder_cost(blunder) >= PLY_CLEAR_COST;
}

/* For people: "62%", and "62% → 4%". Only what is certain reads 0% or 100%. */
char *ply_points_format(double points);
char *ply_blunder_format_drop(const PlyBlunder *blunder);
const char *ply_blunder_certainty(const PlyBlunder *blunder); /* "Proven", "Fatal", "Estimated" */

/* Adds the move played, the better moves and the reason's marks to the blunder's position, with
 * the line after the best move or else the refutation. */
void ply_blunder_describe(const PlyBlunder *blunder, gboolean shows_refutation, PlyScene *scene);
