/* The move, its sentence and the table of options; or how the game ended. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_DECISION_CARD (ply_decision_card_get_type())
G_DECLARE_FINAL_TYPE(PlyDecisionCard, ply_decision_card, PLY, DECISION_CARD, PlyPanel)
