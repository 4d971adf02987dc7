/* The verdicts on a document's expectations, and how they look on the board. */
#pragma once

#include "core/check.h"

typedef struct {
  PlyMatch *match; /* the position judged */
  GArray *expectations;
  PlyReport *report; /* NULL until it is made, or on failure */
  GError *error;
  const PlyVerdict *failed_play; /* the first such verdict, or NULL */
  GArray *path;                  /* PlyPoint: where that player went */
} PlyJudgement;

PlyJudgement *ply_judgement_new(const PlyScenario *scenario);
/* Plays the game out, so it belongs on a worker. Both take a PlyJudgement. */
void ply_judgement_make(gpointer data, GCancellable *cancellable);
void ply_judgement_free(gpointer data);

/* Whether only another board or another program could make it come out otherwise. */
gboolean ply_judgement_is_about(const PlyJudgement *self, const PlyScenario *scenario);

/* Expected against actual. With a NULL judgement it only lists its layer. */
void ply_judgement_describe(const PlyJudgement *self, PlyScene *scene);
