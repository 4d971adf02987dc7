/* Checks the nodes that take the highest or the lowest score below them, and their cuts. It goes
 * through the tree as alpha-beta did, so it knows α and β whether or not the tree has them. */
#pragma once

#include "model/audit/survey.h"

/* Whose side a node's score is on. */
typedef enum {
  PLY_SCORED_FOR_ROOT,
  PLY_SCORED_FOR_CHOOSER, /* the player who moves next, as negamax returns it */
  PLY_SCORED_FOR_MOVER,   /* the player who has just moved, as negamax negates it */
} PlyScoreSide;

/* Returns the PlyProblems of the scores, the cuts and the move played. */
GArray *ply_audit_minimax(const PlySurvey *survey, PlyScoreSide side);
