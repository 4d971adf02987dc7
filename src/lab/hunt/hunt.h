/* Turns a player's losses into small, distinct tests: play, blame, shrink, and drop what is alike.
 */
#pragma once

#include "document/scenario.h"
#include "lab/blame/blame.h"
#include "lab/hunt/series.h"

#define PLY_HUNT_PER_KIND 10

/* What a test rests on. */
typedef enum {
  PLY_BASIS_PROVEN,   /* the player loses by force, and need not */
  PLY_BASIS_ESTIMATE, /* a clear blunder */
  PLY_BASIS_STALL,
  PLY_BASIS_FAILURE, /* the player crashed or timed out */
} PlyHuntBasis;

/* For JSON: "proven". */
const char *ply_hunt_basis_name(PlyHuntBasis basis);

typedef struct {
  PlySeries series;
  int n_jobs;   /* 0 for one a core */
  int per_kind; /* the most tests to keep of each kind and basis */
  gboolean keeps_estimates, keeps_stalls;
  PlyBlameOptions options; /* the budget is for each game; progress counts games */
  const char *folder;      /* for the tests; it is made if need be */
} PlyHuntPlan;

typedef struct {
  PlyMatch *match;
  int seat;
  PlyHuntBasis basis;
  PlyMove played; /* PLY_NO_MOVE for a stall or a failure */
  PlyExpectation expectation;
  PlyJudgement judgement; /* of a proven one */
  PlyDiagnosis diagnosis;
  char *grounds; /* of any other: what it rests on, in sentences */
  guint64 seed;  /* of the game that it came from, and the tick there */
  guint32 tick;
  char *file; /* its name in the folder, once it is written */
} PlyHuntTest;

/* It expects a move, but accepts none yet. */
PlyHuntTest *ply_hunt_test_new(const PlyMatch *match, int seat, PlyHuntBasis basis);
void ply_hunt_test_free(PlyHuntTest *test);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyHuntTest, ply_hunt_test_free)

/* For people: its kind, and whether that is an estimate. */
char *ply_hunt_test_label(const PlyHuntTest *test);

/* What became of a game. */
typedef enum {
  PLY_HUNT_NOT_LOST,
  PLY_HUNT_STALLED,
  PLY_HUNT_FORFEITED, /* a player could not decide, and that makes no test */
  PLY_HUNT_BLAMELESS, /* unlucky, or lost from the start */
  PLY_HUNT_UNPROVEN,
  PLY_HUNT_FLAKY, /* asked again, the player did not repeat its mistake */
  PLY_HUNT_DUPLICATE,
  PLY_HUNT_SURPLUS, /* past the limit for its kind */
  PLY_HUNT_KEPT,
  PLY_N_HUNT_OUTCOMES,
} PlyHuntOutcome;

/* The names are for JSON, and the labels, once translated, for people. */
extern const PlyChoice ply_hunt_outcomes[PLY_N_HUNT_OUTCOMES];

typedef struct {
  guint counts[PLY_N_HUNT_OUTCOMES];
  GPtrArray *tests; /* PlyHuntTest, by basis, by kind and then smallest first */
  guint n_failures; /* the games in which a player could not decide, whatever became of them */
  char *problem;    /* that number, and what happened in the first; NULL if there is none */
} PlyHunt;

/* Plays the games and writes the tests. No file is ever replaced, and a position that the folder
 * tests already is a duplicate. The result is the same for any number of jobs. It fails if every
 * game is forfeited. */
PlyHunt *ply_hunt(const PlyHuntPlan *plan, GError **error);
void ply_hunt_free(PlyHunt *hunt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyHunt, ply_hunt_free)

/* The smallest position reached in which the player makes the same kind of mistake, with every
 * option proven. Without one it gives NULL, and `outcome` says why unless there is an error. */
PlyHuntTest *ply_shrink(const PlyBlame *blame, const PlyBlameOptions *options,
                        PlyHuntOutcome *outcome, GError **error);

/* Each of these gives NULL unless the player fails the test when it is asked again. */

/* The costliest blunder in the verdict's forecast that is still clear on a deeper look. */
PlyHuntTest *ply_test_estimate(const PlyBlame *blame, const PlyBlameOptions *options,
                               GError **error);
/* From the start of the loop, the game's own goal in time, which some agent is shown to meet. */
PlyHuntTest *ply_test_stall(const PlyBlame *blame, const PlyBlameOptions *options);
/* A position in which the player gave no move. Every move that is not fatal passes. */
PlyHuntTest *ply_test_failure(const PlyMatch *match, int seat, GCancellable *cancellable);

/* For hunt.c: gives each test a file. */
gboolean ply_hunt_write(PlyHunt *hunt, const char *folder, GError **error);
