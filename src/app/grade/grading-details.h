/* What stands beside the table: the whole class, or one submission. Each fills a box anew. */
#pragma once

#include "app/kit/widgets.h"
#include "lab/grade/grade.h"

/* The notices and, of the results so far, the commonest mistakes and failures. */
void ply_grading_show_class(GtkBox *box, const PlyGrading *grading);

/* Its buttons activate grading.open with the path of a failure, and grading.page with the index of
 * the submission. */
void ply_grading_show_submission(GtkBox *box, const PlyGrading *grading, guint index);
