/* The master's evaluation: the odds of winning, as its lead divided by the doubt that is left. Each
 * 20 points multiply the odds by about e. */
#pragma once

#include "games/tron/agents/expert/evaluation.h"

int ply_odds_touching(PlyPosition *position, const PlyTerritories *territories, int alpha,
                      int beta);
