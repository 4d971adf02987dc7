/* Notices at the foot of a window. The newest takes the place of the last, and never waits. */
#pragma once

#include <adwaita.h>

/* `text` is not markup. `button` and `action` are both NULL for a notice with no button. */
void ply_toast_show(AdwToastOverlay *overlay, const char *text, const char *button,
                    const char *action);

void ply_toast_dismiss(AdwToastOverlay *overlay);
