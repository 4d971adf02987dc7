/* Turns a player's losses into small, distinct tests: play, blame, shrink, and drop what is alike.
 */
#pragma once

#include "document/scenario.h"
#include "lab/blame/blame.h"

#define PLY_HUNT_MAX_GAMES 100000
#define PLY_HUNT_PER_KIND 10

typedef struct {
  const PlyMatch *start; /* games use its seed, then the next, and so on */
  gboolean is_standard;  /* each seed draws a standard start of its own */
  int seat;
  int n_games;
  int n_jobs;              /* 0 for one a core */
  int per_kind;            /* the most tests to keep of each kind */
  PlyBlameOptions options; /* the budget is for each game; progress counts games */
  const char *folder;      /* for the tests; it is made if need be */
} PlyHuntPlan;

/* A position in which the player loses by force, and need not; or in which it gives no move. */
typedef struct {
  PlyMatch *match;
  int seat;
  PlyMove played; /* PLY_NO_MOVE if it crashed or timed out */
  PlyJudgement judgement;
  PlyDiagnosis diagnosis;
  guint64 seed; /* of the game that it came from, and the tick there */
  guint32 tick;
  char *file; /* its name in the folder, once it is written */
} PlyHuntTest;

void ply_hunt_test_free(PlyHuntTest *test);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyHuntTest, ply_hunt_test_free)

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
  GPtrArray *tests; /* PlyHuntTest, by kind and then smallest first */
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

/* For hunt.c: gives each test a file. */
gboolean ply_hunt_write(PlyHunt *hunt, const char *folder, GError **error);
