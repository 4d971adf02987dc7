/* The part of the arena's form that says who plays: a match-up, a round-robin or a sweep. */
#pragma once

#include "app/kit/widgets.h"
#include "lab/arena/plan.h"

G_DECLARE_FINAL_TYPE(PlyLineupForm, ply_lineup_form, PLY, LINEUP_FORM, GtkBox)

/* Starts again from the players of this match. */
void ply_lineup_form_set(PlyLineupForm *self, const PlyMatch *match);

/* Keeps the choices, and lists the user's bots as they are now. */
void ply_lineup_form_list_bots(PlyLineupForm *self);

gboolean ply_lineup_form_read(PlyLineupForm *self, PlyArenaPlan *plan, GError **error);
