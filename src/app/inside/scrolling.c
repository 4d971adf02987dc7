#include "app/inside/scrolling.h"

#define MARGIN 4

/* The bounds are taken in the scrolled content, so earlier requests do not put them out of date. */
static void scroll_nearest(GtkWidget *widget, GdkFrameClock *clock) {
  GtkWidget *viewport = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;
  g_signal_handlers_disconnect_by_func(clock, scroll_nearest, widget);
  if (viewport == NULL || !gtk_widget_get_mapped(widget))
    return;
  GtkWidget *content = gtk_viewport_get_child(GTK_VIEWPORT(viewport));
  graphene_rect_t whole;
  if (!gtk_widget_compute_bounds(widget, content, &bounds) ||
      !gtk_widget_compute_bounds(content, content, &whole))
    return;
  double top = bounds.origin.y - whole.origin.y;
  gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)), top - MARGIN,
                            top + bounds.size.height + MARGIN);
}

void ply_scroll_to(gpointer widget) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
  if (clock == NULL)
    return;
  g_signal_handlers_disconnect_by_func(clock, scroll_nearest, widget);
  g_signal_connect_object(clock, "layout", G_CALLBACK(scroll_nearest), widget,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
}
