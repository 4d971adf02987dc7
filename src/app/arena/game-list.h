/* The games behind one line of an arena's table. A click on one emits "open" with its index and
 * the seat of the line's player. */
#pragma once

#include "app/kit/widgets.h"
#include "lab/arena/summary.h"

#define PLY_TYPE_GAME_LIST (ply_game_list_get_type())
G_DECLARE_FINAL_TYPE(PlyGameList, ply_game_list, PLY, GAME_LIST, GtkBox)

/* Both are borrowed until the next call. */
void ply_game_list_show(PlyGameList *self, const PlyResults *results, const PlySummaryLine *line,
                        const char *heading);
