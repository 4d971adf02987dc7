/* Where the student works: the board or the tree, the question, and what came of the last answer.
 * It emits "changed" after each answer. */
#pragma once

#include "app/kit/widgets.h"
#include "teach/practice/practice.h"

#define PLY_TYPE_PRACTICE_VIEW (ply_practice_view_get_type())
G_DECLARE_FINAL_TYPE(PlyPracticeView, ply_practice_view, PLY, PRACTICE_VIEW, AdwBin)

/* Borrows `practice`, which may be NULL. Call it again after any change to that. */
void ply_practice_view_show(PlyPracticeView *self, PlyPractice *practice);
/* Gives the keys to whatever takes the next answer. */
void ply_practice_view_focus(PlyPracticeView *self);
