/* Where exercises come from, a file each. None of them runs a program. */
#pragma once

#include "teach/worksheet/exercise.h"

/* `name` stands in for a missing title. */
PlyExercise *ply_exercise_from_scenario(const PlyScenario *scenario, const char *name,
                                        GCancellable *cancellable, GError **error);

/* The step must have a question. */
PlyExercise *ply_exercise_from_lesson(PlyLesson *lesson, guint index, GCancellable *cancellable,
                                      GError **error);

/* The position that Practice has for this seed. */
PlyExercise *ply_exercise_from_seed(PlyTopic topic, guint64 seed, GCancellable *cancellable,
                                    GError **error);
