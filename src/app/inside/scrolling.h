/* Brings widgets into view in the scrolled windows that hold them. */
#pragma once

#include <gtk/gtk.h>

/* After the next layout, and no further than it takes. If `widget` is too tall, its top shows.
 * Of several requests in one frame, the last has the final say. */
void ply_scroll_to(gpointer widget);
