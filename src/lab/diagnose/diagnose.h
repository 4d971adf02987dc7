/* Names the bug in a bot. As Berkeley's CS188 autograder does, it compares the bot's answers with
 * those of the reference and of deliberately wrong references: see model/bug.h. */
#pragma once

#include "lab/diagnose/plan.h"
#include "lab/diagnose/report.h"

/* Adds a copy of each position of a recording, or of some spread over it if it is long. */
void ply_diagnosis_add_matches(GPtrArray *matches, const PlyTimeline *timeline);

/* The same plan gives the same questions, so long as the answers are the same. */
PlyBugReport *ply_diagnose(const PlyDiagnosisPlan *plan, GCancellable *cancellable, GError **error);
