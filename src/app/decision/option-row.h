/* One line of the table of options. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_OPTION_ROW (ply_option_row_get_type())
G_DECLARE_FINAL_TYPE(PlyOptionRow, ply_option_row, PLY, OPTION_ROW, GtkBox)

/* Its columns line up with those of `above`, which is NULL for the first row. */
GtkWidget *ply_option_row_new(PlySession *session, PlyOptionRow *above);

/* `share` is the length of its bar, from 0 to 1. */
void ply_option_row_show(PlyOptionRow *self, const PlyDecision *decision, const PlyOption *option,
                         double share);
