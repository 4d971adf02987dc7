/* An arena's chart, table and games, with one line of the table selected in all three. */
#pragma once

#include "app/arena/game-list.h"

G_DECLARE_FINAL_TYPE(PlyResultsView, ply_results_view, PLY, RESULTS_VIEW, GtkBox)

/* Takes `results`, and their `finding`. More of the same arena keeps the selection. */
void ply_results_view_show(PlyResultsView *self, PlyResults *results, PlyFinding *finding);
const PlyResults *ply_results_view_get(PlyResultsView *self); /* NULL before the first */

PlyGameList *ply_results_view_get_games(PlyResultsView *self);
