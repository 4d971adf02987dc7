/* Chooses who takes each seat of a new game: the user, an agent or one of the user's bots. */
#pragma once

#include "app/kit/widgets.h"
#include "document/scenario.h"

#define PLY_TYPE_SEAT_GRID (ply_seat_grid_get_type())
G_DECLARE_FINAL_TYPE(PlySeatGrid, ply_seat_grid, PLY, SEAT_GRID, GtkGrid)

/* Offers the players that this game was last started with, and returns how many they were. */
int ply_seat_grid_set_game(PlySeatGrid *self, const PlyGame *game);
void ply_seat_grid_set_count(PlySeatGrid *self, int n_players);

/* Seats the players chosen, and remembers them for the next time. */
gboolean ply_seat_grid_apply(PlySeatGrid *self, PlyScenario *scenario, GError **error);
