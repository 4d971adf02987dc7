/* A row for each submission that is finished, beside the details of the class or of the one
 * selected. */
#pragma once

#include "app/kit/widgets.h"
#include "lab/grade/grade.h"

G_DECLARE_FINAL_TYPE(PlyGradingTable, ply_grading_table, PLY, GRADING_TABLE, AdwBin)

/* Borrows `grading`, which may be NULL, and empties the table. */
void ply_grading_table_set(PlyGradingTable *self, const PlyGrading *grading);

/* Adds the submissions that are finished, in order, so that the rows on screen keep still. Only
 * the final call passes over those that are not. */
void ply_grading_table_update(PlyGradingTable *self, gboolean is_final);
