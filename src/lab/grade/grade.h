/* Grades a folder of submissions: each against every trial, which is a test or a seeded game.
 *
 * Every result goes into a journal as soon as it is known, with a digest of all that it depends on.
 * So resuming and regrading are the same thing: running the trials that the journal lacks. */
#pragma once

#include "base/progress.h"
#include "bots/sandboxed.h"
#include "document/scenario.h"
#include "lab/hand-in/recipe.h"

#define PLY_GRADE_MAX_GAMES 1000
#define PLY_GRADE_GAMES 10
#define PLY_GRADE_BUILD_SECONDS 120

/* Lists end with NULL, and may be NULL. */
typedef struct {
  char *tests;       /* a folder or a file */
  char *submissions; /* a folder or an archive */
  gboolean is_lone;  /* that folder is itself the only submission */
  char *results;     /* the folder for the journal and the failures; it is made */
  GStrv commands;    /* a submission gets the first whose files it has */
  GStrv builds;      /* likewise; the one that it gets is run once, before its trials */
  GStrv variables;   /* NAME=VALUE, or NAME for the value that it has here */
  int build_seconds; /* 0 for PLY_GRADE_BUILD_SECONDS */
  char *protocol;
  PlySandboxSpec sandbox; /* the three paths above are hidden besides */
  /* A series of games is played on each of `boards` against the players that it names, and on the
   * standard start against each of `opponents`; with neither, against the game's default. */
  GStrv boards, opponents;
  int n_games; /* in each series; 0 for none, or for PLY_GRADE_GAMES if a series is named */
  guint64 seed;
  gboolean forgets;     /* what the journal holds */
  int n_jobs;           /* 0 for one a core */
  PlyProgress progress; /* in runs: one submission on one trial */
} PlyGradeSpec;

typedef struct {
  char *name;       /* its path in the tests' folder, with no extension; UTF-8 */
  char *title;      /* may be NULL */
  GPtrArray *notes; /* its scenario's lines of text */
  PlyMatch *start;
  int seat;
  GArray *expectations; /* NULL in a game */
  char *digest;
  double weight;      /* a test's points; 1 by default */
  gboolean is_hidden; /* students see only whether they passed it */
} PlyTrial;

static inline const char *ply_trial_label(const PlyTrial *trial) {
  return trial->title ? trial->title : trial->name;
}

typedef struct {
  int is_done;        /* atomic. Once it is set, the rest may be read from any thread. */
  PlyOutcome outcome; /* a test is won or lost */
  int score;          /* at the end of a game */
  /* These are empty unless it is lost. */
  char *expected, *actual;
  char *problem; /* one sentence, if the bot crashed, timed out or went past a limit */
  char *board;   /* a digest of the position and the move at which its failure opens */
  char *cause;   /* the diagnosis's name for the mistake, such as "ignores-cost", if it found one */
  char *mistake; /* and its sentence */
} PlyTrialResult;

typedef struct {
  char *name;    /* UTF-8; no other submission has it */
  char *student; /* the person's or the team's name, which may be only `name` again */
  char *id;      /* as the course's site gives it; may be NULL */
  gboolean is_late;
  GPtrArray *remarks; /* sentences on what was done to it */
  char *folder;       /* its tidied copy, which lasts until the grading has run */
  /* A build that fails changes these two, in one step each, before any result is done. */
  const char *command;     /* NULL if it cannot be run, */
  char *problem;           /* which this explains */
  const PlyRecipe *recipe; /* private: its build until that has run, and then its command */
  char *digest;
  PlyTrialResult *results; /* by trial */
} PlySubmission;

typedef struct PlyJournal PlyJournal;

typedef struct {
  GPtrArray *trials; /* PlyTrial: the tests, then each series' games */
  guint n_tests, n_games;
  GPtrArray *series;      /* their names */
  GPtrArray *submissions; /* PlySubmission, in the order people sort */
  GPtrArray *notices;     /* sentences for the teacher */
  guint n_resumed;        /* results that came from the journal */
  int n_done;             /* atomic; out of ply_grading_count_runs() */
  /* Private. */
  char *folder, *protocol;
  int n_jobs;
  PlyProgress progress;
  GPtrArray *recipes;
  PlyScratch *scratch;
  PlySandbox *sandbox, *workshop; /* the second is for builds, if there are any */
  PlyQuota quota;                 /* for each submission */
  struct PlySetupChecks *checks;
  PlyJournal *journal;
} PlyGrading;

/* Reads the tests, the submissions and the journal. It runs no submission. */
PlyGrading *ply_grading_new(const PlyGradeSpec *spec, GCancellable *cancellable, GError **error);
void ply_grading_free(PlyGrading *grading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyGrading, ply_grading_free)

/* Builds what needs it, and runs the trials whose results are missing, once. What a submission does
 * is never an error, but a fault of the set-up that comes to light is. */
gboolean ply_grading_run(PlyGrading *grading, GCancellable *cancellable, GError **error);

static inline guint ply_grading_count_runs(const PlyGrading *grading) {
  return grading->submissions->len * grading->trials->len;
}

static inline gboolean ply_trial_result_is_failure(const PlyTrialResult *result) {
  return g_atomic_int_get(&result->is_done) && result->outcome == PLY_LOST;
}

/* The scenario that records a failure. It opens at the tick to look at, which has a bookmark if the
 * move made there is known to be wrong. A submission that cannot be run has none. */
char *ply_grading_failure_path(const PlyGrading *grading, const PlySubmission *submission,
                               guint trial);
/* That scenario, or NULL if it cannot be read. */
PlyScenario *ply_grading_load_failure(const PlyGrading *grading, const PlySubmission *submission,
                                      guint trial);

/* What the results that are done add up to. */
typedef struct {
  guint n_done;
  guint outcomes[PLY_N_OUTCOMES];
  gint64 score;
} PlyTrialTotals;

PlyTrialTotals ply_submission_sum(const PlySubmission *submission, guint first, guint count);

/* Why it cannot be run, or else the first problem of its results. NULL if there is neither. */
char *ply_submission_dup_problem(const PlyGrading *grading, const PlySubmission *submission);

/* The weights of the tests that it passed, and of them all. Games give no points. */
double ply_submission_points(const PlyGrading *grading, const PlySubmission *submission);
double ply_grading_max_points(const PlyGrading *grading);

/* Its first failure of each named mistake, as borrowed PlyTrialResult. */
GPtrArray *ply_submission_list_mistakes(const PlyGrading *grading, const PlySubmission *submission);

typedef struct {
  const char *cause, *sentence;
  GArray *submissions; /* the indexes of those who made it, as guint */
} PlyClassMistake;

/* A PlyClassMistake for each named mistake, the commonest first. They borrow from the grading. */
GArray *ply_grading_rank_mistakes(const PlyGrading *grading);

/* How many submissions passed every test. */
guint ply_grading_count_perfect(const PlyGrading *grading);

/* That, and the mean, in sentences. */
char *ply_grading_summarise(const PlyGrading *grading);

char *ply_grading_to_csv(const PlyGrading *grading, char separator);
