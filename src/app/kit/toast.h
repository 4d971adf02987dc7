/* Notices at the foot of a window. The newest takes the place of the last, and never waits. */
#pragma once

#include <adwaita.h>

typedef struct {
  AdwToastOverlay *overlay;
  AdwToast *shown; /* may be NULL */
} PlyToasts;

/* `text` is not markup. `button` and `action` are both NULL for a notice with no button. */
void ply_toast_show(PlyToasts *toasts, const char *text, const char *button, const char *action);

void ply_toast_dismiss(PlyToasts *toasts);
