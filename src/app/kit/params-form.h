/* A control for each of an agent's parameters or a game's rules, made from their specs.
 * It emits "edited" when the user has changed one to a value in its range. */
#pragma once

#include "app/kit/widgets.h"
#include "model/params.h"

#define PLY_TYPE_PARAMS_FORM (ply_params_form_get_type())
G_DECLARE_FINAL_TYPE(PlyParamsForm, ply_params_form, PLY, PARAMS_FORM, GtkBox)

/* Past the first `count`, settings wait behind "More Parameters". At first there is no limit. */
void ply_params_form_set_limit(PlyParamsForm *self, int count);

void ply_params_form_set(PlyParamsForm *self, const PlyParams *params);
const PlyParams *ply_params_form_get(PlyParamsForm *self);

/* Takes what is typed but not yet entered. FALSE, with the reason on show, if it is wrong. */
gboolean ply_params_form_commit(PlyParamsForm *self);
void ply_params_form_show_error(PlyParamsForm *self, const char *message);
