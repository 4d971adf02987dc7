/* Lays its children out like words: each at its own width, on as many lines as it takes.
 * Add one with gtk_widget_set_parent(). */
#pragma once

#include <gtk/gtk.h>

#define PLY_TYPE_WRAP_BOX (ply_wrap_box_get_type())
G_DECLARE_FINAL_TYPE(PlyWrapBox, ply_wrap_box, PLY, WRAP_BOX, GtkWidget)

void ply_wrap_box_remove_all(PlyWrapBox *self);
