/* A list model that is only a count, for views whose labels are read from data that keeps growing.
 * Refreshing it disturbs neither the selection, the focus nor the scrolling. */
#pragma once

#include "app/kit/widgets.h"

#define PLY_TYPE_LIVE_LIST (ply_live_list_get_type())
G_DECLARE_FINAL_TYPE(PlyLiveList, ply_live_list, PLY, LIVE_LIST, GObject)

typedef void (*PlyCellFunc)(GtkLabel *cell, guint position, int column, gpointer data);

PlyLiveList *ply_live_list_new(PlyCellFunc show, gpointer data);

/* Makes a label for each row. */
GtkListItemFactory *ply_live_list_factory(PlyLiveList *self, int column);

/* Sets the count, and shows every label again. */
void ply_live_list_refresh(PlyLiveList *self, guint count);
