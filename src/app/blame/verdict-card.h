/* "Why did it lose?": the button, the wait, the verdict, and the review of the whole game. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_VERDICT_CARD (ply_verdict_card_get_type())
G_DECLARE_FINAL_TYPE(PlyVerdictCard, ply_verdict_card, PLY, VERDICT_CARD, PlyPanel)
