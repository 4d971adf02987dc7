/* Widgets for a lesson's text. */
#pragma once

#include "app/kit/widgets.h"
#include "teach/lesson/text/block.h"

/* Fills `box` afresh with PlyTextBlocks, all but the choices, and hides it if there are none. */
void ply_text_blocks_show(GtkBox *box, const GArray *blocks);

/* These two give a screen reader "b^d" where the eye has a raised letter. */
GtkWidget *ply_markup_label_new(const char *markup, const char *style);
void ply_markup_label_set(GtkLabel *label, const char *markup);
