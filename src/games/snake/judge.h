/* What the files of Snake's judge share. */
#pragma once

#include "core/judge.h"
#include "games/snake/snake.h"

extern const PlyJudge ply_snake_judge;
extern const PlySolver ply_snake_solver;

void ply_snake_diagnose(const PlyMistake *mistake, PlyDiagnosis *diagnosis);
