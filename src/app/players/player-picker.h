/* Chooses a player that needs nobody at the keyboard: an agent with its parameters, or one of the
 * user's bots. It emits "changed" when the user has changed either, and "declared" when a
 * bot has said what parameters it has. */
#pragma once

#include "app/kit/widgets.h"
#include "lab/players.h"

#define PLY_TYPE_PLAYER_PICKER (ply_player_picker_get_type())
G_DECLARE_FINAL_TYPE(PlyPlayerPicker, ply_player_picker, PLY, PLAYER_PICKER, GtkBox)

/* `name` is the accessible name of its list. `end`, which may be NULL, is put beside that. */
PlyPlayerPicker *ply_player_picker_new(const char *name, GtkWidget *end);

void ply_player_picker_set(PlyPlayerPicker *self, const PlyGame *game, PlyPlayer *player);
PlyPlayer *ply_player_picker_get(PlyPlayerPicker *self); /* borrowed */

/* Takes what is typed but not yet entered. FALSE, with the reason on show, if it is wrong. */
gboolean ply_player_picker_commit(PlyPlayerPicker *self);

/* The first of the game's agents that is like none of these, and needs nobody; else `taken[0]`. */
PlyPlayer *ply_player_another(const PlyGame *game, PlyPlayer *const *taken, guint n_taken);

/* Its label, with the settings that set it apart from the other player or from the defaults. */
char *ply_player_name_beside(const PlyPlayer *player, const PlyPlayer *other);
