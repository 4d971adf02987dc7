/* What to grade, and how. All is remembered, but for the two boxes that must be ticked anew. */
#pragma once

#include "app/kit/widgets.h"
#include "lab/grade/grade.h"

G_DECLARE_FINAL_TYPE(PlyGradingForm, ply_grading_form, PLY, GRADING_FORM, AdwBin)

/* A spec that owns its strings, or NULL if the form lacks something. */
PlyGradeSpec *ply_grading_form_read(PlyGradingForm *self, GError **error);
void ply_grading_form_free_spec(PlyGradeSpec *spec);
