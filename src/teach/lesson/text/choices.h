/* A multiple-choice question: reading its choices, and judging an answer. */
#pragma once

#include "teach/lesson/text/text.h"

#define PLY_MAX_CHOICES 8

/* Appends a PLY_TEXT_CHOICES for the lines of a `choices` block, whose fence is at the writer's
 * line. After a failure, that line is the one at fault. */
gboolean ply_choices_write(PlyTextWriter *writer, const char *text, GError **error);

/* In a set of choices, bit 0 is the first. */
guint ply_choices_right_set(const GArray *choices);

/* A sentence that gives the right letters, and says how `picked` fared unless it is empty. */
char *ply_choices_verdict(const GArray *choices, guint picked);
