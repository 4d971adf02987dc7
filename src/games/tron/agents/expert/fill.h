/* Once nobody can get in its way, a player wants the longest trail. */
#pragma once

#include "games/common/budget.h"
#include "games/tron/agents/expert/position.h"
#include "games/tron/agents/expert/transpositions.h"

/* A larger region is scored by its room alone. */
#define PLY_FILL_MAX_CELLS 2048

/* The search for the longest trail that starts with one move. */
typedef struct {
  PlyMove move;
  int room;           /* no such trail is longer */
  int exits;          /* from the cell that the move reaches */
  int length;         /* of the longest found, or 0 */
  gboolean is_proven; /* to be the longest */
  guint8 moves[PLY_FILL_MAX_CELLS];
} PlyTrail;

/* `move` must lead from `head` to a free cell. */
void ply_trail_init(PlyTrail *trail, PlyPosition *position, int head, PlyMove move);

/* Limited discrepancy search: tries every trail that departs at most `detours` times from the most
 * promising step. */
void ply_trail_improve(PlyTrail *trail, PlyPosition *position, int head, int detours,
                       PlyTranspositionTable *table, PlyBudget *budget);

/* The length of the trail that always takes the most promising step. */
int ply_fill_greedily(PlyPosition *position, int head, PlyBudget *budget);
