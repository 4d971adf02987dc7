/* Draws its child smaller, or larger, so that all of it is in view. Text wraps afresh at each
 * scale. Put it in a scrolled window, for what still does not fit at the least scale. */
#pragma once

#include <adwaita.h>

#define PLY_TYPE_FIT_BOX (ply_fit_box_get_type())
G_DECLARE_FINAL_TYPE(PlyFitBox, ply_fit_box, PLY, FIT_BOX, AdwBin)

typedef enum {
  PLY_FIT_NOTHING,
  PLY_FIT_WIDTH, /* it asks for no width, and shrinks a child that cannot wrap */
  PLY_FIT_WHOLE, /* it shrinks a child that is too tall, too */
  PLY_FIT_SLIDE, /* it also grows with its room */
} PlyFit;

GtkWidget *ply_fit_box_new(GtkWidget *child, PlyFit fit);
void ply_fit_box_set_fit(PlyFitBox *self, PlyFit fit);

/* A layout for an AdwBin that holds a scrolled window, which asks for the height of all that it
 * scrolls, and may insist on it. By itself, that would ask for the height that text has at its
 * narrowest. */
GtkLayoutManager *ply_unscrolled_layout_new(gboolean insists);
