/* The verdicts on a document's expectations, and how they look on the board. */
#pragma once

#include "document/check.h"

typedef struct {
  PlyMatch *match; /* the position judged */
  GArray *expectations;
  PlyCheckResult *report; /* NULL until it is made, or on failure */
  GError *error;
  const PlyVerdict *failed_play; /* the first such verdict, or NULL */
  GArray *path;                  /* PlyPoint: where that player went */
} PlyAssessment;

PlyAssessment *ply_assessment_new(const PlyScenario *scenario);
/* Plays the game out, so it belongs on a worker. Both take a PlyAssessment. */
void ply_assessment_make(gpointer data, GCancellable *cancellable);
void ply_assessment_free(gpointer data);

/* Whether only another board or another program could make it come out otherwise. */
gboolean ply_assessment_is_about(const PlyAssessment *self, const PlyScenario *scenario);

/* Expected against actual. With a NULL assessment it only lists its layer. */
void ply_assessment_describe(const PlyAssessment *self, PlyScene *scene);
