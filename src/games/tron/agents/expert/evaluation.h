/* The evaluation function: the expert's score for a position that it searches no further. */
#pragma once

#include "games/common/budget.h"
#include "games/tron/agents/expert/tactics.h"

/* Scores are whole numbers, this many to the point that a user sees. */
#define PLY_POINT 10

/* The score of a win, a round number. No evaluation comes to half of it. */
int ply_evaluate_win(const PlyState *state);

/* While the territories touch. Outside `alpha` and `beta` it may give only a bound. */
int ply_evaluate_touching(PlyPosition *position, const PlyTerritories *territories, int alpha,
                          int beta);

/* Once they are apart. Given a `budget`, it plays out a close finish instead of trusting bounds. */
int ply_evaluate_apart(const PlyTactics *tactics, PlyPosition *position,
                       const PlyTerritories *territories, PlyBudget *budget);
