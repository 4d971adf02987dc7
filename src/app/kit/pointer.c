#include "app/kit/pointer.h"

#define PIXELS_A_NOTCH 30

PlyScroll ply_scroll_read(GtkEventControllerScroll *scroll, double dx, double dy) {
  GdkModifierType held = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll));
  if (gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL)
    return (PlyScroll){-dy, -dx * PIXELS_A_NOTCH, 0};
  return held & GDK_CONTROL_MASK ? (PlyScroll){-dy / PIXELS_A_NOTCH, -dx, 0}
                                 : (PlyScroll){0, -dx, -dy};
}
