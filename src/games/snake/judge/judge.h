/* What the files of Snake's judge share. */
#pragma once

#include "games/snake/rules.h"
#include "model/judge.h"

extern const PlyJudge ply_snake_judge;
extern const PlySolver ply_snake_solver;

void ply_snake_diagnose(const PlyMistake *mistake, PlyDiagnosis *diagnosis);
