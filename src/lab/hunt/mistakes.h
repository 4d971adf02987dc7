/* Which kinds of mistake cost a player the most expected points, over many games. */
#pragma once

#include "document/scenario.h"
#include "lab/blame/forecast.h"
#include "lab/hunt/series.h"

/* A tenth of one verdict's, since a ranking rests on many games. */
#define PLY_MISTAKES_BUDGET (PLY_BLAME_BUDGET / 10)
#define PLY_MISTAKES_EXAMPLES 3

typedef struct {
  /* With `paths`, only its seat counts, and PLY_NO_SEAT is the player that each file watches. */
  PlySeries series;
  const char *const *paths; /* files and folders of recordings, or NULL to play the series */
  int n_jobs;               /* 0 for one a core */
  int n_examples;           /* the most to keep of each kind */
  PlyBlameOptions options;  /* the budget is for each game; progress counts games */
  const char
      *name; /* of the player to review in each file, in place of a seat; interned, or NULL */
} PlyMistakesPlan;

/* A kind's costliest mistake in one game. */
typedef struct {
  const PlyChoice *kind;
  guint game;   /* its place among the games */
  char *source; /* the file that it was read from, or NULL */
  guint64 seed;
  guint32 tick;
  double cost;
  char *reason;           /* one line */
  PlyBlunder *blunder;    /* NULL for a stall, or a failure to answer */
  PlyScenario *recording; /* it opens at that tick, where the reason is a bookmark */
  PlyForecast *forecast;  /* of that recording */
  GBytes *position;       /* from ply_state_identify() */
  char *file;             /* its name in the folder, once it is saved */
} PlyMistakeExample;

typedef struct {
  const PlyChoice *kind;
  guint count, n_games, n_proven;
  guint64 millionths;  /* of a point: whole numbers add up to the same in any order */
  GPtrArray *examples; /* PlyMistakeExample, the costliest first, from distinct positions */
} PlyMistakeTally;

static inline double ply_mistake_tally_cost(const PlyMistakeTally *tally) {
  return (double)tally->millionths / 1e6;
}

/* Something that went wrong in several games, and what it was in the first of them. */
typedef struct {
  guint count, first;
  char *message;
} PlyMishaps;

typedef struct {
  guint n_games;                  /* that were reviewed */
  guint outcomes[PLY_N_OUTCOMES]; /* the player's; an unfinished game is still running */
  GPtrArray *tallies;             /* PlyMistakeTally, the costliest first */
  PlyMishaps failures;            /* games just played, in which a player could not decide */
  PlyMishaps skipped;             /* files that hold no game to review */
  const char *name;               /* that a player reviewed had; interned, or NULL */
  gboolean has_several_names;
} PlyMistakes;

PlyMistakes *ply_mistakes_new(void);
void ply_mistakes_free(PlyMistakes *mistakes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyMistakes, ply_mistakes_free)

/* Reviews the games, and forgets each one unless it is an example. The result is the same for any
 * number of jobs. It fails if no game has a move. If it is cancelled, `mistakes` has the games that
 * were finished. */
gboolean ply_mistakes_gather(PlyMistakes *mistakes, const PlyMistakesPlan *plan, GError **error);

/* Gives each example a new file. */
gboolean ply_mistakes_save(PlyMistakes *mistakes, const char *folder, GError **error);

/* For people. The problems are sentences, or NULL. */
char *ply_mistakes_describe_games(const PlyMistakes *mistakes);
char *ply_mistakes_describe_problems(const PlyMistakes *mistakes);
char *ply_mistake_example_place(const PlyMistakeExample *example); /* "Seed 7, tick 12" */
char *ply_mistake_example_cost(const PlyMistakeExample *example);  /* "62% → 0% · Proven" */

/* For mistakes-games.c: adds what `seat` did in a game to an empty summary, and then that to
 * another, which takes its examples. */
gboolean ply_mistakes_review(PlyMistakes *mistakes, const PlyTimeline *timeline, int seat,
                             guint game, const char *source, const PlyBlameOptions *options,
                             GError **error);
void ply_mistakes_merge(PlyMistakes *mistakes, PlyMistakes *more, guint n_examples);
