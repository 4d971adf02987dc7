/* Turns a finished thought into steps, drawings, a tree and a sentence. */
#pragma once

#include "games/tron/agents/expert/thought.h"

extern const char *const ply_expert_code[];
extern const char *const ply_expert_variables[];

/* `thought` is NULL when every option is fatal. */
void ply_expert_tell(const PlyRequest *request, const PlyDecision *decision,
                     const PlyThought *thought);

/* Draws each living player's territory, split into its chambers, and gives their counts for
 * `seat`. */
void ply_expert_show_chambers(PlyTrace *trace, const PlyGrid *grid, int seat);
