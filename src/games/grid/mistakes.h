/* The mistakes that grid games have in common. Each returns FALSE if this is not one. */
#pragma once

#include "model/judge.h"

gboolean ply_grid_diagnose_crash(const PlyMistake *mistake, PlyDiagnosis *diagnosis);

/* The move played leads to fewer free cells than the saving move. */
gboolean ply_grid_diagnose_pocket(const PlyMistake *mistake, PlyDiagnosis *diagnosis);
