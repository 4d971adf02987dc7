/* The document: a saved board, a recorded game and a regression test in one. */
#pragma once

#include "document/expectation.h"
#include "model/timeline.h"

#define PLY_MAX_BRANCHES 100
#define PLY_MAX_WEIGHT 1000

typedef struct {
  guint32 tick;
  char *note;
} PlyBookmark;

typedef struct {
  char *condition;
  gboolean enabled;
} PlyBreakpoint;

typedef struct {
  char *name;   /* NULL for a main line that has none */
  guint parent; /* an earlier branch, whose past it shares up to `fork` */
  guint32 fork;
  PlyTimeline *timeline;
  GArray *bookmarks; /* PlyBookmark, by tick */
} PlyBranch;

typedef struct {
  char *title;          /* may be NULL */
  GPtrArray *notes;     /* lines of text */
  GPtrArray *branches;  /* PlyBranch; the first is the main line */
  GArray *expectations; /* PlyExpectation, judged from the end of the main line */
  GArray *breakpoints;  /* PlyBreakpoint */
  GHashTable *comments; /* the comment lines of its file, by the key that they stood before */
  char *notice;         /* for the user, on how its file was read; may be NULL; never saved */
  gboolean has_standard_start;
  gboolean is_imported; /* from a foreign file, which chose its seat; never saved */
  double weight;        /* its points as a test; 1 by default */
  gboolean is_hidden;   /* students see only whether they passed it */
  /* Where the window opens. */
  int seat; /* or PLY_NO_SEAT: see ply_scenario_default_seat() */
  guint branch;
  int tick; /* or -1, for the end */
} PlyScenario;

PlyScenario *ply_scenario_new(const PlyMatch *start);
PlyScenario *ply_scenario_new_standard(const PlySetup *setup, guint64 seed, GError **error);
PlyScenario *ply_scenario_copy(const PlyScenario *scenario);
void ply_scenario_free(PlyScenario *scenario);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyScenario, ply_scenario_free)

static inline PlyBranch *ply_scenario_branch(const PlyScenario *scenario, guint index) {
  return g_ptr_array_index(scenario->branches, index);
}

static inline PlyTimeline *ply_scenario_main_line(const PlyScenario *scenario) {
  return ply_scenario_branch(scenario, 0)->timeline;
}

static inline const PlyMatch *ply_scenario_end(const PlyScenario *scenario) {
  return ply_timeline_end(ply_scenario_main_line(scenario));
}

const PlyGame *ply_scenario_game(const PlyScenario *scenario);

/* Adds its notice, if it has one, to a text that has a line for each. */
void ply_scenario_add_notice_to(const PlyScenario *scenario, GString *notices);

/* The player that the expectations are about, else the one last watched, else the first. */
int ply_scenario_default_seat(const PlyScenario *scenario);

/* The ticks that its file holds, over all branches. It may not pass PLY_MAX_TICKS. */
guint64 ply_scenario_count_ticks(const PlyScenario *scenario);

/* Whether it is a position alone, with no move recorded and no branch. */
gboolean ply_scenario_is_unplayed(const PlyScenario *scenario);

/* Affects what is played from now on; with nothing recorded, a standard start too. */
gboolean ply_scenario_reseed(PlyScenario *scenario, guint64 seed, GError **error);

/* Adds a branch, last in the list, that leaves `parent` at `tick`. */
PlyBranch *ply_scenario_fork(PlyScenario *scenario, guint parent, guint32 tick, const char *name,
                             GError **error);

/* Any but the main line. The branches that left it keep their whole past. */
void ply_scenario_remove_branch(PlyScenario *scenario, guint index);

void ply_scenario_add_breakpoint(PlyScenario *scenario, const char *condition, gboolean enabled);

/* Replaces any bookmark at that tick. A NULL note removes it. */
void ply_branch_set_bookmark(PlyBranch *branch, guint32 tick, const char *note);
const PlyBookmark *ply_branch_find_bookmark(const PlyBranch *branch, guint32 tick);

/* For a main line that is about to grow: the expectations would then be about another position,
 * so they become comments. */
void ply_scenario_retire_expectations(PlyScenario *scenario);
