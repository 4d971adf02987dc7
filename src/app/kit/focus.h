/* Keeps the keyboard working. GTK can leave the focus on a widget that is no longer shown, and if
 * that lies in a closed menu, no key reaches the window. */
#pragma once

/* From now on, every window of the program moves such a focus to a widget that can use it. */
void ply_focus_watch_windows(void);
