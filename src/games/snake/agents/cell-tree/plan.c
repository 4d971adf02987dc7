#include "games/snake/agents/cell-tree/plan.h"

#define N_WORDS (PLY_MEMORY_SLOTS - 1)
#define COUNT_MASK 0x7FU

/* An exit is one bit. The exits fill all slots but the first, whose low byte holds their count. */
G_STATIC_ASSERT(PLY_LANES_N_EXITS == 2);
G_STATIC_ASSERT(G_SIZEOF_MEMBER(PlyCellTreePlan, exits) == sizeof(PlyMemory) - sizeof(gint32));
G_STATIC_ASSERT(PLY_CELL_TREE_MAX_FORKS <= COUNT_MASK && COUNT_MASK + 1 < 1 << 8);

gboolean ply_cell_tree_plan_extend(PlyCellTreePlan *plan, const PlyCellTreeLanes *lanes,
                                   PlyCellTreeExit exit) {
  int head = lanes->snake->now.head;
  if (!ply_lanes_is_open(lanes, head, exit, 1))
    return FALSE;
  if (!ply_lanes_is_open(lanes, head, !exit, 1))
    return TRUE;
  if (plan->n_forks == PLY_CELL_TREE_MAX_FORKS)
    return FALSE;
  plan->exits[plan->n_forks / 32] |= (guint32)exit << plan->n_forks % 32;
  plan->n_forks++;
  return TRUE;
}

PlyCellTreeExit ply_cell_tree_plan_take(PlyCellTreePlan *plan,
                                        const gboolean is_open[PLY_LANES_N_EXITS]) {
  if (is_open[PLY_LANES_OUT] != is_open[PLY_LANES_ROUND])
    return is_open[PLY_LANES_OUT] ? PLY_LANES_OUT : PLY_LANES_ROUND;
  if (!is_open[PLY_LANES_OUT] || plan->n_forks == 0)
    return PLY_LANES_N_EXITS;
  PlyCellTreeExit exit = plan->exits[0] & 1;
  for (int i = 0; i < N_WORDS; i++)
    plan->exits[i] = plan->exits[i] >> 1 | (i + 1 < N_WORDS ? plan->exits[i + 1] << 31 : 0);
  plan->n_forks--;
  return exit;
}

GByteArray *ply_cell_tree_plan_unfold(PlyCellTreePlan plan, PlyCellTreeLanes *lanes) {
  const PlySnake *snake = lanes->snake;
  GByteArray *moves = g_byte_array_new();
  while (!ply_snake_just_ate(snake) && snake->tick < ply_snake_patience(snake->grid)) {
    const gboolean is_open[] = {ply_lanes_is_open(lanes, snake->now.head, PLY_LANES_OUT, 1),
                                ply_lanes_is_open(lanes, snake->now.head, PLY_LANES_ROUND, 1)};
    PlyCellTreeExit exit = ply_cell_tree_plan_take(&plan, is_open);
    if (exit == PLY_LANES_N_EXITS)
      break;
    ply_lanes_advance(lanes, exit);
    g_byte_array_append(moves, &(guint8){snake->now.heading}, 1);
  }
  return moves;
}

/* The first slot: a hash of the plan and its position, a bit that blank memory lacks, and the
 * number of forks. */
static gint32 seal(const PlyCellTreePlan *plan, const PlyGrid *grid, int head) {
  const guint32 position[N_WORDS] = {head, grid->apple, ply_snake_body(grid)->length};
  PlyRng hash = {plan->n_forks};
  for (int i = 0; i < N_WORDS; i++)
    hash.state = ply_rng_next(&hash) ^ ((guint64)position[i] << 32 | plan->exits[i]);
  return (gint32)((guint32)ply_rng_next(&hash) << 8 | (COUNT_MASK + 1) | plan->n_forks);
}

PlyMemory ply_cell_tree_plan_save(const PlyCellTreePlan *plan, const PlyGrid *grid, int head) {
  PlyMemory memory = {{seal(plan, grid, head)}};
  memcpy(&memory.slots[1], plan->exits, sizeof plan->exits);
  return memory;
}

gboolean ply_cell_tree_plan_load(PlyCellTreePlan *plan, const PlyGrid *grid,
                                 const PlyMemory *memory) {
  plan->n_forks = (int)((guint32)memory->slots[0] & COUNT_MASK);
  memcpy(plan->exits, &memory->slots[1], sizeof plan->exits);
  return memory->slots[0] == seal(plan, grid, ply_snake_body(grid)->head);
}
