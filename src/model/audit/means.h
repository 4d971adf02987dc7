/* Checks a tree whose scores rise as means: that of expectimax, or of a search by playouts. */
#pragma once

#include "model/audit/survey.h"

/* Which nodes take a mean, and what becomes of a score as it rises past another player's move. */
typedef enum {
  PLY_MEAN_OF_OTHERS, /* the tree's own player takes the highest */
  PLY_MEAN_OF_ALL,
  PLY_MEAN_OF_WINS,    /* all do, and a score s for one player is 1 − s for the other */
  PLY_MEAN_OF_NEGATED, /* the same with −s */
} PlyMeanKind;

/* Returns the PlyProblems of the scores and of the move played. */
GArray *ply_audit_means(const PlySurvey *survey, PlyMeanKind kind);
