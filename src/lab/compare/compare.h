/* Where a player's decisions differ from a reference's. */
#pragma once

#include "document/scenario.h"
#include "model/explanation.h"

typedef enum {
  PLY_DIFFERS_MOVE = 1 << 0, /* the reference ranks our move below its own */
  PLY_DIFFERS_TIE = 1 << 1,  /* another move, but one that the reference scores the same */
  PLY_DIFFERS_SCORES = 1 << 2,
  PLY_DIFFERS_CELLS = 1 << 3,
  PLY_DISAGREES = PLY_DIFFERS_MOVE | PLY_DIFFERS_SCORES | PLY_DIFFERS_CELLS,
} PlyDifferences;

/* What to compare. Two players that are both right may score on other scales, or draw other things,
 * so the first position that can tell settles whether to look at each of those. */
typedef struct {
  PlyDifferences wanted;
  PlyDifferences unsettled;
  PlyDifferences unlike; /* what was settled by leaving it out */
} PlyScope;

#define PLY_SCOPE_IN_COMMON ((PlyScope){PLY_DIFFERS_MOVE, PLY_DIFFERS_SCORES | PLY_DIFFERS_CELLS})

/* Scores and cells are compared only where both sides give some. */
typedef struct {
  PlyExplanation *ours, *theirs;
  PlyDifferences differences;
  PlyMoveSet rescored;             /* the options whose scores differ */
  GArray *only_ours, *only_theirs; /* PlyPoint cells, row by row */
  guint n_shared;                  /* the cells that both draw */
  PlyDifferences ignored;
} PlyComparison;

/* Both are about the same position and seat. */
PlyComparison *ply_comparison_new(PlyExplanation *ours, PlyExplanation *theirs);
void ply_comparison_free(PlyComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyComparison, ply_comparison_free)

/* With what `reference` would decide in the same position and seat. */
PlyComparison *ply_compare_with(PlyExplanation *ours, PlyPlayer *reference,
                                GCancellable *cancellable, GError **error);

/* Settles what this position can, and then forgets the differences that are out of scope. */
void ply_comparison_narrow(PlyComparison *comparison, PlyScope *scope);

/* One sentence a line, one line for each kind of difference; or that there is none. Where a
 * table and a board show the scores and cells, they need not be `spelt_out`. */
char *ply_comparison_tell(const PlyComparison *comparison, gboolean spelt_out);

/* Marks the cells that only one side draws, and the reference's move if it is another. NULL only
 * declares the layer. */
void ply_comparison_describe(const PlyComparison *comparison, PlyScene *scene);

/* The position as a test that the reference passes, and that we fail if move or scores differ. */
PlyScenario *ply_comparison_to_test(const PlyComparison *comparison);

typedef struct {
  PlyTimeline *timeline; /* past its end, the game is played on and recorded */
  guint32 from, count;   /* of ticks, at most */
  int seat;
  PlyPlayer *subject; /* asked afresh; NULL for whoever has the seat, as recorded */
  PlyPlayer *reference;
  PlyScope scope;        /* the search settles it as it goes */
  gboolean passes_first; /* to go on from a difference that has been seen */
  /* Results. */
  PlyComparison *found; /* the first, for the caller to free; NULL if there is none */
  guint32 n_compared, n_ties;
} PlyDisagreementSearch;

gboolean ply_find_disagreement(PlyDisagreementSearch *search, GCancellable *cancellable,
                               GError **error);
