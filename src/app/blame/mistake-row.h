/* One kind of mistake, with its cost as a bar, above its examples. It emits "open" with the
 * PlyMistakeExample that is pressed, or with the costliest when the kind is. */
#pragma once

#include "app/kit/widgets.h"
#include "lab/hunt/mistakes.h"

#define PLY_TYPE_MISTAKE_ROW (ply_mistake_row_get_type())
G_DECLARE_FINAL_TYPE(PlyMistakeRow, ply_mistake_row, PLY, MISTAKE_ROW, GtkBox)

/* `mistakes` must last as long as the row can be pressed. */
GtkWidget *ply_mistake_row_new(const PlyMistakes *mistakes, guint rank);

/* Marks the example on the board, whose kind alone stays unfolded. NULL only clears the mark. */
void ply_mistake_row_mark(PlyMistakeRow *self, const PlyMistakeExample *current);
