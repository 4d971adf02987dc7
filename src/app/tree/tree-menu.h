/* The choices of how a tree is drawn: its form, the order of siblings, and the values on show. */
#pragma once

#include <gtk/gtk.h>

/* Adds their actions to the button's window, and gives the button their menu. */
void ply_tree_menu_attach(GtkMenuButton *button);
/* Goes back to choosing the form automatically. */
void ply_tree_menu_reset(GtkMenuButton *button);
