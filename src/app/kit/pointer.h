/* What the pointer's gestures mean in a picture that zooms and pans. */
#pragma once

#include <gtk/gtk.h>

/* In pixels. A shorter drag is a click by an unsteady hand. */
#define PLY_LEAST_DRAG 4

typedef struct {
  double notches; /* to zoom in by, or out if negative */
  double dx, dy;  /* the pixels to move the picture by */
} PlyScroll;

/* A wheel zooms. Two fingers on a touchpad pan, unless Control is held. */
PlyScroll ply_scroll_read(GtkEventControllerScroll *scroll, double dx, double dy);
