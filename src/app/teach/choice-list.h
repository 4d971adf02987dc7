/* Takes the answer to a multiple-choice question, and then marks and explains each choice. */
#pragma once

#include "app/kit/widgets.h"

G_DECLARE_FINAL_TYPE(PlyChoiceList, ply_choice_list, PLY, CHOICE_LIST, GtkBox)

/* Forgets the last answer. `choices` are PlyTextChoices, or NULL to hide the list. */
void ply_choice_list_ask(PlyChoiceList *self, const GArray *choices);
void ply_choice_list_reveal(PlyChoiceList *self);

/* Picks a choice, or drops it, as a click does. FALSE if it is not there to be picked. */
gboolean ply_choice_list_pick(PlyChoiceList *self, guint index);
