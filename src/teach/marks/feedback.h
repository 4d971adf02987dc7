/* A private web page for each student. It is made from one submission alone, and of a hidden test
 * it is told only the points. */
#pragma once

#include "lab/grade/grade.h"

/* For a hand-in from Moodle, it is the name by which its upload of feedback files knows whose page
 * this is. */
char *ply_feedback_file_name(const PlySubmission *submission);

gboolean ply_feedback_save_page(const PlyGrading *grading, const PlySubmission *submission,
                                const char *path, GCancellable *cancellable, GError **error);

/* `path` is a folder or, if it ends in ".zip", a zip. This refuses one that plainly will not do,
 * and makes the folder. */
gboolean ply_feedback_prepare(const char *path, const char *submissions, GError **error);

/* Everyone's page. Progress is in pages. */
gboolean ply_feedback_save_all(const PlyGrading *grading, const char *path, PlyProgress progress,
                               GCancellable *cancellable, GError **error);
