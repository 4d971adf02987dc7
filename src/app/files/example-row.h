/* An example in the list: its thumbnail, its title and its agent. */
#pragma once

#include "app/kit/context.h"

#define PLY_TYPE_EXAMPLE_ROW (ply_example_row_get_type())
G_DECLARE_FINAL_TYPE(PlyExampleRow, ply_example_row, PLY, EXAMPLE_ROW, GtkListBoxRow)

/* Takes `example`. Activating the row gives `name` to win.example. */
GtkWidget *ply_example_row_new(const char *name, PlyScenario *example);

const PlyScenario *ply_example_row_get_example(PlyExampleRow *self);

/* Takes `scene`, which replaces the bare board. */
void ply_example_row_set_scene(PlyExampleRow *self, PlyScene *scene);
