/* Judges a scenario's expectations. */
#pragma once

#include "core/explanation.h"
#include "core/scenario.h"

typedef struct {
  PlyExpectation expectation;
  gboolean passed;
  gboolean rests_on_tie; /* it passed, but a move that scored the same would have failed */
  char *actual;          /* what happened, as a sentence */
  guint32 tick;          /* at which that was settled */
} PlyVerdict;

typedef struct {
  GArray *verdicts; /* PlyVerdict, in the expectations' order */
  /* The next decision of each player that an expectation is about, where it made one. */
  PlyExplanation *explanations[PLY_MAX_PLAYERS];
  PlyTimeline *play; /* from the position judged, for as long as the expectations needed */
} PlyReport;

/* A player that cannot decide (PLY_ERROR_AGENT) fails the expectations that waited on it. Any
 * other error, such as a search past its limit, is the caller's. */
PlyReport *ply_check(const PlyMatch *match, const GArray *expectations, GCancellable *cancellable,
                     GError **error);

/* The same from the end of the main line. It refuses a scenario that expects nothing. */
PlyReport *ply_check_scenario(const PlyScenario *scenario, GCancellable *cancellable,
                              GError **error);

/* For bots that were started for this check alone: lets them end. If one then turns out to have
 * answered twice, every verdict fails. */
void ply_report_finish(PlyReport *report, GCancellable *cancellable);

gboolean ply_report_passed(const PlyReport *report);
void ply_report_free(PlyReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyReport, ply_report_free)
