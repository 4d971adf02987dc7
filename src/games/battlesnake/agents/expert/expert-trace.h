/* The expert's steps, tree, drawings and sentences, all made from a finished search. */
#pragma once

#include "games/battlesnake/agents/expert/search.h"

extern const char *const ply_battle_expert_code[], *const ply_battle_expert_variables[];

void ply_battle_expert_trace(const PlyRequest *request, const PlyDecision *decision,
                             const PlyBattleSearch *search);
char *ply_battle_expert_explain_node(const PlyNodeQuery *query, PlyTrace *trace);
