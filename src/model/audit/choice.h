/* Checks that the move played is the best scored. */
#pragma once

#include "model/audit/survey.h"

/* A node's score, and the one that it should have had. The two differ where a fault begins. The
 * nodes above may follow either, so that they are not blamed for it too. */
typedef struct {
  float held, due;
} PlyWorth;

/* `options` are the worths of the root's children, by move. Adds to `problems`. */
void ply_audit_choice(const PlySurvey *survey, const PlyWorth options[PLY_N_MOVES],
                      GArray *problems);
