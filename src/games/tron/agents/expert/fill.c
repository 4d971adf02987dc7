#include "games/tron/agents/expert/fill.h"

typedef struct {
  PlyMove move;
  int room, exits;
} Step;

typedef struct {
  PlyPosition *position;
  PlyTranspositionTable *table;
  PlyBudget *budget;
  PlyTrail *best;
  guint64 salt; /* keeps each first move's entries apart: they were pruned by its own best */
  guint8 moves[PLY_FILL_MAX_CELLS];
} Filling;

static Step try_step(PlyPosition *position, int head, PlyMove move) {
  int cell = head + position->steps[move];
  ply_position_take(position, cell);
  Step step = {move, 1 + ply_chambers_bound(&position->chambers, cell),
               ply_moves_count(ply_position_exits(position, cell))};
  ply_position_release(position, cell);
  return step;
}

/* The most room; then the fewest exits, which hugs the walls and leaves the rest in one piece. */
static gboolean is_more_promising(Step a, Step b) {
  return a.room != b.room ? a.room > b.room : a.exits < b.exits;
}

/* The steps from `head`, the most promising first. A lone step simply inherits `room`. */
static int list_steps(PlyPosition *position, int head, int room, PlyBudget *budget, Step steps[4]) {
  PlyMoveSet exits = ply_position_exits(position, head);
  gboolean is_forced = (exits & (exits - 1)) == 0;
  int n_steps = 0;
  for (; exits && ply_budget_spend(budget); exits &= exits - 1) {
    PlyMove move = __builtin_ctz(exits);
    Step step = is_forced ? (Step){move, room} : try_step(position, head, move);
    int i = n_steps++;
    for (; i > 0 && is_more_promising(step, steps[i - 1]); i--)
      steps[i] = steps[i - 1];
    steps[i] = step;
  }
  return budget->is_spent ? 0 : n_steps;
}

/* Takes `step` as the trail's move number `length`. TRUE if no trail through it is left untried
 * that could beat the best. */
static gboolean extend(Filling *filling, int head, Step step, int length, int detours) {
  PlyPosition *position = filling->position;
  int cell = head + position->steps[step.move];
  guint64 key = position->key ^ filling->salt ^ ply_hash_fact(PLY_FACT_HEAD, cell);
  const PlyTransposition *entry = ply_transpositions_find(filling->table, key);
  if (entry && entry->depth >= detours)
    return entry->depth == PLY_DEPTH_FINAL;

  filling->moves[length++] = step.move;
  ply_position_take(position, cell);
  Step next[4];
  int n_next = list_steps(position, cell, step.room - 1, filling->budget, next);
  if (n_next == 0 && length > filling->best->length && !filling->budget->is_spent) {
    filling->best->length = length;
    memcpy(filling->best->moves, filling->moves, length);
  }

  gboolean is_complete = TRUE;
  for (int i = 0; i < n_next && !filling->budget->is_spent; i++) {
    int left = detours - (i > 0);
    next[i].room = MIN(next[i].room, step.room - 1);
    if (length + next[i].room > filling->best->length)
      is_complete &= left >= 0 && extend(filling, cell, next[i], length, left);
  }
  ply_position_release(position, cell);
  ply_transpositions_store(
      filling->table,
      (PlyTransposition){.key = key, .depth = is_complete ? PLY_DEPTH_FINAL : detours});
  return is_complete && !filling->budget->is_spent;
}

void ply_trail_init(PlyTrail *trail, PlyPosition *position, int head, PlyMove move) {
  Step step = try_step(position, head, move);
  *trail = (PlyTrail){.move = move, .room = step.room, .exits = step.exits};
}

void ply_trail_improve(PlyTrail *trail, PlyPosition *position, int head, int detours,
                       PlyTranspositionTable *table, PlyBudget *budget) {
  g_return_if_fail(trail->room <= PLY_FILL_MAX_CELLS && detours < PLY_DEPTH_FINAL);
  Filling filling = {position, table, budget, trail, ply_hash_fact(PLY_FACT_TARGET, trail->move)};
  gboolean is_complete = extend(&filling, head, (Step){trail->move, trail->room}, 0, detours);
  trail->is_proven = is_complete || trail->length == trail->room;
}

int ply_fill_greedily(PlyPosition *position, int head, PlyBudget *budget) {
  Step steps[4];
  if (list_steps(position, head, 0, budget, steps) == 0)
    return 0;
  int cell = head + position->steps[steps[0].move];
  ply_position_take(position, cell);
  int length = 1 + ply_fill_greedily(position, cell, budget);
  ply_position_release(position, cell);
  return length;
}
