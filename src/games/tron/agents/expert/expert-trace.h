/* Turns a finished search into steps, drawings, a tree and a sentence. */
#pragma once

#include "games/tron/agents/expert/search.h"

extern const char *const ply_expert_code[];
extern const char *const ply_expert_variables[];

/* `search` is NULL when every option is fatal. */
void ply_expert_trace(const PlyRequest *request, const PlyDecision *decision,
                      const PlyExpertSearch *search);

/* Draws each living player's territory, split into its chambers, and gives their counts for
 * `seat`. */
void ply_expert_trace_chambers(PlyTrace *trace, const PlyGrid *grid, int seat);

char *ply_expert_explain_node(const PlyTactics *tactics, const PlyNodeQuery *query,
                              PlyTrace *trace);
