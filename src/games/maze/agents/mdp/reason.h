/* Why a solution plays its move. */
#pragma once

#include "games/maze/agents/mdp/solution.h"

/* Translated sentences. */
typedef struct {
  const char *work;         /* how the values were found */
  const char *pit, *circle; /* for a policy that can end only in a pit, or never ends, though a goal
                               is within reach */
} PlySolutionWords;

void ply_solution_explain(const PlySolution *solution, const PlyRequest *request,
                          const PlyDecision *decision, PlySolutionWords words);
