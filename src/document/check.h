/* Judges a scenario's expectations. */
#pragma once

#include "document/scenario.h"
#include "model/explanation.h"

/* A little over 0.05, so that a score given to the nearest tenth always passes. */
#define PLY_SCORE_TOLERANCE 0.0500001

typedef struct PlyCheckResult PlyCheckResult;

typedef struct {
  PlyExpectation expectation;
  gboolean passed;
  gboolean rests_on_tie; /* it passed, but a move that scored the same would have failed */
  char *actual;          /* what happened, as a sentence */
  guint32 tick;          /* at which that was settled */
  int wrong_tick;        /* that of the move that made it fail; -1 if no move is known to have */
  /* What a diagnosis found, if anything: the mistake's name and its sentence, which are static, and
   * how the player fares on the smallest board that shows it. */
  const char *cause, *mistake;
  PlyCheckResult *witness;
} PlyVerdict;

struct PlyCheckResult {
  GArray *verdicts; /* PlyVerdict, in the expectations' order */
  /* The next decision of each player that an expectation is about, where it made one. */
  PlyExplanation *explanations[PLY_MAX_PLAYERS];
  PlyTimeline *play; /* from the position judged, for as long as the expectations needed */
};

/* A player that cannot decide (PLY_ERROR_AGENT) fails the expectations that waited on it. Any
 * other error, such as a search past its limit, is the caller's. It takes a diagnosis to pass
 * `behaves as`: see ply_run_expectations() in lab. */
PlyCheckResult *ply_check(const PlyMatch *match, const GArray *expectations,
                          GCancellable *cancellable, GError **error);

/* The same from the end of the main line. It refuses a scenario that expects nothing. */
PlyCheckResult *ply_check_scenario(const PlyScenario *scenario, GCancellable *cancellable,
                                   GError **error);

/* For bots that were started for this check alone: lets them end. If one then turns out to have
 * answered twice, every verdict fails. */
void ply_check_result_finish(PlyCheckResult *result, GCancellable *cancellable);

/* The first verdict that names a mistake, or NULL. */
const PlyVerdict *ply_check_result_find_mistake(const PlyCheckResult *result);

gboolean ply_check_result_passed(const PlyCheckResult *result);
void ply_check_result_free(PlyCheckResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyCheckResult, ply_check_result_free)
