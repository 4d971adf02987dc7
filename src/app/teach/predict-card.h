/* Predict, then reveal: conceals each position's decision until the class has guessed. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_PREDICT_CARD (ply_predict_card_get_type())
G_DECLARE_FINAL_TYPE(PlyPredictCard, ply_predict_card, PLY, PREDICT_CARD, PlyPanel)
