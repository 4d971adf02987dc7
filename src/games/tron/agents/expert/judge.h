/* What the expert thinks of a position that it searches no further, from its own side. */
#pragma once

#include "games/tron/agents/expert/budget.h"
#include "games/tron/agents/expert/division.h"

/* Scores are whole numbers, this many to the point that a user sees. */
#define PLY_POINT 10

/* A little under even, so that it plays on when it has as good a chance as its rival. */
#define PLY_DRAW_SCORE (-20)

/* The score of a win, a round number. No judgement comes to half of it. */
int ply_judge_win(const PlyState *state);

/* While the territories touch. Outside `alpha` and `beta` it may give only a bound. */
int ply_judge_contest(PlyPosition *position, const PlyDivision *division, int alpha, int beta);

/* Once they are apart. Given a `budget`, it plays out a close race instead of trusting the rooms.
 */
int ply_judge_apart(PlyPosition *position, const PlyDivision *division, PlyBudget *budget);
