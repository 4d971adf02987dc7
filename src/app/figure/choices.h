/* The controls of the Export Figure dialog. It emits "changed". */
#pragma once

#include "app/kit/widgets.h"
#include "session/figure/request.h"

#define PLY_TYPE_FIGURE_CHOICES (ply_figure_choices_get_type())
G_DECLARE_FINAL_TYPE(PlyFigureChoices, ply_figure_choices, PLY, FIGURE_CHOICES, GtkBox)

/* Once. It borrows the source. */
void ply_figure_choices_start(PlyFigureChoices *self, PlyFigureSource *source, PlyFigureView view,
                              gboolean as_web_page);

PlyFigureRequest *ply_figure_choices_request(PlyFigureChoices *self);

/* Of the chosen kind of file, without the dot. */
const char *ply_figure_choices_suffix(PlyFigureChoices *self);
