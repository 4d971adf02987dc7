/* One decision of the expert's: a search that is repeated, deeper each round, until its budget is
 * spent. It writes no trace, so being watched cannot change it; it is told afterwards. */
#pragma once

#include "games/tron/agents/expert/duel.h"
#include "games/tron/agents/expert/fill.h"

typedef enum {
  PLY_THOUGHT_DUEL,  /* scores are the search's */
  PLY_THOUGHT_TRAIL, /* out of every rival's reach: scores are the longest trails found */
  PLY_THOUGHT_ROOM,  /* the same, with too little budget for any trail: scores are rooms */
} PlyThoughtKind;

typedef struct {
  int level;     /* the depth of a duel, or the detours allowed to a trail */
  guint64 nodes; /* so far */
  double scores[4];
} PlyRound;

/* Arrays are by safe option, in the options' order. */
typedef struct {
  int n_moves;
  PlyMove moves[4];
  PlyThoughtKind kind;
  GArray *rounds; /* PlyRound; the last has the scores */
  int best;
  int seats[PLY_GRID_MAX_PLAYERS]; /* by head */
  PlyBudget budget;
  PlyDuelVerdict verdicts[4];
  PlyTrail trails[4];
} PlyThought;

/* Never NULL. If it was cancelled, only `budget.error` means anything. */
PlyThought *ply_think(const PlyRequest *request, const PlyDecision *decision,
                      PlyParamValue allowed);
void ply_thought_free(PlyThought *thought);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyThought, ply_thought_free)

static inline const PlyRound *ply_thought_last(const PlyThought *thought) {
  return &g_array_index(thought->rounds, PlyRound, thought->rounds->len - 1);
}
