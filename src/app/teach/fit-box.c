#include "app/teach/fit-box.h"

#include <math.h>

/* Any smaller, and the back row could not read it. */
#define LEAST_SCALE 0.55
#define SHRINKING 0.96
/* A slide with this room is drawn at its natural size. */
#define SLIDE_WIDTH 1024.0
#define SLIDE_HEIGHT 620.0

struct _PlyFitBox {
  AdwBin parent;
  PlyFit fit;
};

G_DEFINE_FINAL_TYPE(PlyFitBox, ply_fit_box, ADW_TYPE_BIN)

static GtkWidget *child_of(gpointer bin) {
  return adw_bin_get_child(ADW_BIN(bin));
}

/* `scale`, or less if the child would be too wide at that. */
static double limit_scale(PlyFitBox *self, int width, double scale) {
  int least_width = 0;
  gtk_widget_measure(child_of(self), GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL,
                     NULL);
  return width < 0 ? scale : MIN(scale, (double)MAX(width, 1) / MAX(least_width, 1));
}

static double least_scale(PlyFitBox *self, int width) {
  return limit_scale(self, width, self->fit >= PLY_FIT_WHOLE ? LEAST_SCALE : 1);
}

static int unscale(int length, double scale) {
  return length < 0 ? -1 : (int)round(MAX(length, 1) / scale);
}

static int height_at(PlyFitBox *self, int width, double scale, gboolean is_natural) {
  int heights[2] = {0};
  gtk_widget_measure(child_of(self), GTK_ORIENTATION_VERTICAL, unscale(width, scale), &heights[0],
                     &heights[1], NULL, NULL);
  return (int)ceil(heights[is_natural] * scale);
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  PlyFitBox *self = PLY_FIT_BOX(widget);
  *minimum = *natural = 0;
  if (orientation == GTK_ORIENTATION_VERTICAL) {
    *minimum = height_at(self, for_size, least_scale(self, for_size), FALSE);
    *natural = MAX(*minimum, height_at(self, for_size, limit_scale(self, for_size, 1), TRUE));
  } else if (self->fit == PLY_FIT_NOTHING) {
    gtk_widget_measure(child_of(self), orientation, -1, minimum, natural, NULL, NULL);
  }
}

static void allocate(GtkWidget *widget, int width, int height, int baseline) {
  PlyFitBox *self = PLY_FIT_BOX(widget);
  double most = self->fit == PLY_FIT_SLIDE ? MIN(width / SLIDE_WIDTH, height / SLIDE_HEIGHT) : 1;
  double least = least_scale(self, width);
  double scale = MAX(limit_scale(self, width, most), least);
  while (scale > least && height_at(self, width, scale, FALSE) > height)
    scale = MAX(scale * SHRINKING, least);
  gtk_widget_allocate(child_of(self), unscale(width, scale), unscale(height, scale), -1,
                      gsk_transform_scale(NULL, (float)scale, (float)scale));
}

void ply_fit_box_set_fit(PlyFitBox *self, PlyFit fit) {
  if (self->fit != fit)
    gtk_widget_queue_resize(GTK_WIDGET(self));
  self->fit = fit;
}

GtkWidget *ply_fit_box_new(GtkWidget *child, PlyFit fit) {
  PlyFitBox *self = g_object_new(PLY_TYPE_FIT_BOX, "child", child, NULL);
  self->fit = fit;
  return GTK_WIDGET(self);
}

static void ply_fit_box_class_init(PlyFitBoxClass *class) {
}

static void ply_fit_box_init(PlyFitBox *self) {
  gtk_widget_set_layout_manager(GTK_WIDGET(self),
                                gtk_custom_layout_new(get_request_mode, measure, allocate));
}

static void measure_unscrolled(GtkWidget *bin, GtkOrientation orientation, int for_size,
                               int *minimum, int *natural, int *minimum_baseline,
                               int *natural_baseline) {
  GtkWidget *viewport = gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(child_of(bin)));
  gtk_widget_measure(child_of(bin), orientation, -1, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL && for_size >= 0)
    gtk_widget_measure(gtk_viewport_get_child(GTK_VIEWPORT(viewport)), orientation, for_size, NULL,
                       natural, NULL, NULL);
  *natural = MAX(*minimum, *natural);
}

static void measure_rigid(GtkWidget *bin, GtkOrientation orientation, int for_size, int *minimum,
                          int *natural, int *minimum_baseline, int *natural_baseline) {
  measure_unscrolled(bin, orientation, for_size, minimum, natural, minimum_baseline,
                     natural_baseline);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural;
}

static void allocate_unscrolled(GtkWidget *bin, int width, int height, int baseline) {
  gtk_widget_allocate(child_of(bin), width, height, baseline, NULL);
}

GtkLayoutManager *ply_unscrolled_layout_new(gboolean insists) {
  return gtk_custom_layout_new(get_request_mode, insists ? measure_rigid : measure_unscrolled,
                               allocate_unscrolled);
}
