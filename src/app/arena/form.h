/* What an arena is to play: boards, players and games. */
#pragma once

#include "app/kit/widgets.h"
#include "lab/arena/plan.h"

G_DECLARE_FINAL_TYPE(PlyArenaForm, ply_arena_form, PLY, ARENA_FORM, GtkBox)

/* Offers the start of a document, with the players at `now`. The user's choices stay, as far as
 * the document has not changed since the last call. */
void ply_arena_form_set_document(PlyArenaForm *self, const PlyTimeline *timeline,
                                 const PlyMatch *now, const char *title);
/* That of the last document set. */
const PlyGame *ply_arena_form_get_game(PlyArenaForm *self);

PlyArenaPlan *ply_arena_form_read(PlyArenaForm *self, GError **error);
