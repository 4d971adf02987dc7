/* Plays a tree's moves by the game's rules. */
#pragma once

#include "model/audit/survey.h"

/* Fills in the survey's facts, and returns the PlyProblems of the moves that are illegal. */
GArray *ply_audit_moves(PlySurvey *survey);
