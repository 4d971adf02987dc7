/* Checks a finished search tree against itself and the game's rules. It needs no reference. */
#pragma once

#include "model/agent.h"

/* Gives the tree of `trace` its problems, if the way that its scores rise is known. */
void ply_audit(PlyTrace *trace, const PlyState *state, const PlyDecision *decision);

/* "The tree has 3 problems.", or NULL for a tree that has none. */
char *ply_audit_summary(const PlyTree *tree);
