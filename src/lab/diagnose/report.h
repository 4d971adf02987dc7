/* What a diagnosis found, in words and as a test. */
#pragma once

#include "document/scenario.h"

/* What can be wrong with a bot apart from its algorithm. */
typedef enum {
  PLY_CONDUCT_SOUND,
  PLY_CONDUCT_CRASHES,
  PLY_CONDUCT_TIMES_OUT,
  PLY_CONDUCT_RANDOM,
  PLY_CONDUCT_INCONSISTENT,
} PlyConduct;

typedef struct {
  gboolean agrees;
  gboolean hides_work; /* it gives no real count, and some known bug shows only in one */
  const char *cause;   /* NULL unless one known bug, and no other, explains every answer */
  const char *twin;    /* see PlyBug */
  PlyConduct conduct;
  char *reason;        /* one sentence */
  char *evidence;      /* what that rests on, and what could not be seen */
  GPtrArray *suspects; /* the names of the causes that were neither named nor ruled out */
  guint n_positions, n_wrong;

  /* The smallest board on which the mistake appears, with the reference in the seat. It is NULL,
   * and the rest is unset, if the bot agrees. */
  PlyScenario *test;
  gboolean is_caught; /* the bot fails it, which it cannot for a mistake in its steps alone */
  int seat;
  PlyDecision ours, theirs; /* the bot's, with PLY_NO_MOVE if it failed, and the reference's */
  char *difference;         /* between those, in words */
} PlyBugReport;

void ply_bug_report_free(PlyBugReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyBugReport, ply_bug_report_free)

/* For JSON: "crashes". NULL for a sound bot. */
const char *ply_conduct_name(PlyConduct conduct);
