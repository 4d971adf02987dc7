/* Tells a script when the windows have caught up with its keys and clicks. */
#pragma once

#include <gtk/gtk.h>

/* Adds the action app.settle, which takes a number. That number becomes its state once all earlier
 * input has been handled, and every window that shows has been laid out and drawn. It does not wait
 * for background jobs, which win.status reports. */
void ply_settle_add(GApplication *application);
