/* Fills in a gradebook: it shows who is unmatched, and saves a copy. */
#pragma once

#include "app/kit/toast.h"
#include "lab/grade/grade.h"

/* `grading` is finished. It and `toasts`, which tell of the copy, belong to `parent`. */
void ply_gradebook_dialog_present(GtkWindow *parent, GFile *file, const PlyGrading *grading,
                                  PlyToasts *toasts);
