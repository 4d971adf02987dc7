/* Holds two children, beside or above each other: whichever makes their pictures larger. One that
 * is hidden leaves all the room to the other. Add them in a template, or with
 * gtk_widget_set_parent(). */
#pragma once

#include "render/split.h"

#include <gtk/gtk.h>

#define PLY_TYPE_PAIR (ply_pair_get_type())
G_DECLARE_FINAL_TYPE(PlyPair, ply_pair, PLY, PAIR, GtkWidget)

/* The pair finds a child's least size by itself. */
void ply_pair_set_wish(PlyPair *self, int child, PlyWish wish);
