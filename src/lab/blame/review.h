/* Every option at every tick of one player's game, as far as the budget can settle them. */
#pragma once

#include "lab/blame/blame.h"

/* A review is worth this many verdicts. */
#define PLY_REVIEW_BUDGETS 4

typedef struct {
  PlyRuling rulings[PLY_N_MOVES];
  PlyMove played;             /* PLY_NO_MOVE at the end of the recording */
  gboolean is_proven_mistake; /* one move is proven to save, and the one played to lose */
  PlyMoveSet saving;          /* in a proven mistake, only those that are proven to */
} PlyTickReview;

typedef struct {
  int seat;
  guint32 first;
  GArray *ticks;     /* PlyTickReview, from `first` for as long as the player was in */
  GArray *mistakes;  /* the guint32 ticks, in order, at which the move played threw away a save */
  guint n_unsettled; /* the choices made that are proven neither to save nor to lose */
  PlyForecast *forecast;
} PlyReview;

/* It fails as ply_blame() does. */
PlyReview *ply_review(const PlyTimeline *timeline, int seat, const PlyBlameOptions *options,
                      GError **error);
void ply_review_free(PlyReview *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyReview, ply_review_free)

/* NULL for a tick that was not reviewed. */
const PlyTickReview *ply_review_at(const PlyReview *review, guint32 tick);
