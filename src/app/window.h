/* One window: a session, and the panels that ui/window.ui lays out around it. */
#pragma once

#include "app/board/board-view.h"

#define PLY_TYPE_WINDOW (ply_window_get_type())
G_DECLARE_FINAL_TYPE(PlyWindow, ply_window, PLY, WINDOW, AdwApplicationWindow)

/* It opens on an example. */
PlyWindow *ply_window_new(GtkApplication *application);

/* The window that holds a widget, or that the widget's dialog belongs to. NULL if there is none. */
PlyWindow *ply_window_of(gpointer widget);

PlySession *ply_window_get_session(PlyWindow *self);
PlyBoardView *ply_window_get_board(PlyWindow *self);

/* A notice with a button. */
void ply_window_offer(PlyWindow *self, const char *text, const char *button, const char *action);

/* Opens the sidebar at one of its pages. */
void ply_window_show_sidebar(PlyWindow *self, const char *page);

/* Gives the keys back to the board, and folds a sidebar that covers it. */
void ply_window_return_to_board(PlyWindow *self);

/* Leaves the editor, returns to the board and shows the top of the inspector, as opening a
 * document does. */
void ply_window_reset_view(PlyWindow *self);
