/* The mistakes that grid games have in common. Each returns FALSE if this is not one. */
#pragma once

#include "model/judge.h"

gboolean ply_grid_diagnose_crash(const PlyMistake *mistake, PlyDiagnosis *diagnosis);

/* The move played leads to fewer free cells than the saving move. */
gboolean ply_grid_diagnose_pocket(const PlyMistake *mistake, PlyDiagnosis *diagnosis);

/* The reason, from the cells that each side is first to, `ticks` after either move. */
char *ply_grid_word_lost_ground(const PlyMistake *mistake, int ticks, int mine, int theirs,
                                int better_mine, int better_theirs);
