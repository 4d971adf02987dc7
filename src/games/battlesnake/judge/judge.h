/* Why a snake lost. Each function is in the file of its name. */
#pragma once

#include "games/battlesnake/rules.h"
#include "model/judge.h"

extern const PlyJudge ply_battle_judge;

/* proof.c */
void ply_battle_rule(const PlyCase *question, PlyJudgement *judgement);
/* The cause of death that a losing move leads to, or 0 if that takes too long to find. */
int ply_battle_find_forced_end(const PlyState *state, int seat, PlyMove move);

/* estimate.c */
void ply_battle_estimate(const PlyState *state, PlyEffort *effort, PlyEstimates *estimates);

/* reason.c */
void ply_battle_diagnose(const PlyMistake *mistake, PlyDiagnosis *diagnosis);
