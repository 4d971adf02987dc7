/* One scenario as questions and answers. */
#pragma once

#include "document/scenario.h"

typedef struct {
  char *text;
  char *choices; /* boxes to tick, on one line; NULL where the answer is written */
  char *answer;
} PlyExerciseQuestion;

typedef struct {
  char *title; /* only for the key, as titles give answers away */
  char *facts; /* what the board does not show: who plays, and exact numbers */
  GArray *questions;
  char *comment;            /* for the key: what the scenario's own player does, and why */
  PlyScene *board, *solved; /* bare, and with that player's drawings */
} PlyExercise;

/* `name` stands in for a missing title. */
PlyExercise *ply_exercise_new(const PlyScenario *scenario, const char *name,
                              GCancellable *cancellable, GError **error);
void ply_exercise_free(PlyExercise *exercise);
