/* Where the next apple falls. A cell is safe if some path eats an apple there and then lives one
 * more body length. The search for such a path is exhaustive but for a bound on its work, so a cell
 * found safe is safe, and only a proof that is very hard to find is missed. */
#include "games/snake/walk.h"

/* The work allowed for one cell, beyond a few sweeps of the board, and the cells that may use all
 * of theirs before the apple falls anywhere. */
#define WORK_PER_CELL 20000
#define SWEEPS_PER_CELL 8
#define HARD_CELLS 24

#define HASH_BASE 0x9E3779B97F4A7C15U
#define FAR G_MAXINT

typedef struct {
  PlyWalk *walk;
  int *to_apple, *to_tail, *queue; /* by cell */
  GByteArray *tried;               /* by tick: the set of moves tried from there */
  GArray *trail;                   /* int: the real body, tail first, then the path */
  GArray *hashes;                  /* guint64: item N is the hash of the trail's first N cells */
  guint64 shift;                   /* HASH_BASE to the power of the real body's length */
  GHashTable *seen;                /* the bodies reached before the meal */
  int meal;                        /* the tick at which the path eats, or 0 */
  int work;                        /* left for this cell */
} Proof;

static void extend_trail(Proof *proof, int cell) {
  guint64 hash = g_array_index(proof->hashes, guint64, proof->trail->len) * HASH_BASE + cell;
  g_array_append_val(proof->trail, cell);
  g_array_append_val(proof->hashes, hash);
}

static void proof_init(Proof *proof, const PlyGrid *grid) {
  int n_cells = ply_grid_n_cells(grid);
  *proof = (Proof){
      .walk = ply_walk_new(grid),
      .to_apple = g_new(int, n_cells),
      .to_tail = g_new(int, n_cells),
      .queue = g_new(int, n_cells),
      .tried = g_byte_array_new(),
      .trail = g_array_new(FALSE, FALSE, sizeof(int)),
      .hashes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint64)), 1),
      .shift = 1,
      .seen = g_hash_table_new(NULL, NULL),
  };
  const PlyBody *body = ply_snake_body(grid);
  for (int i = 0, piece = body->tail; i < body->length; i++, piece = ply_grid_follow(grid, piece)) {
    extend_trail(proof, piece);
    proof->shift *= HASH_BASE;
  }
}

static void proof_clear(Proof *proof) {
  ply_walk_free(proof->walk);
  g_free(proof->to_apple);
  g_free(proof->to_tail);
  g_free(proof->queue);
  g_byte_array_unref(proof->tried);
  g_array_unref(proof->trail);
  g_array_unref(proof->hashes);
  g_hash_table_unref(proof->seen);
}

/* Distances to `goal` round the body as it lies now. They only say which move to try first. */
static void measure(Proof *proof, int goal, int *distances) {
  const PlyWalk *walk = proof->walk;
  for (int cell = ply_grid_n_cells(walk->grid) - 1; cell >= 0; cell--)
    distances[cell] = FAR;
  distances[goal] = 0;
  proof->queue[0] = goal;
  int queued = 1;
  for (int next = 0; next < queued; next++)
    for (int way = 0; way < 4; way++) {
      int cell = proof->queue[next] + walk->offsets[way];
      if (distances[cell] == FAR && ply_walk_is_open(walk, cell, 1)) {
        distances[cell] = distances[proof->queue[next]] + 1;
        proof->queue[queued++] = cell;
      }
    }
  proof->work -= queued + ply_grid_n_cells(walk->grid) / 16;
}

/* The most promising move that is still to be tried from here, or PLY_NO_MOVE. */
static PlyMove next_move(Proof *proof) {
  const PlyWalk *walk = proof->walk;
  const int *distances = proof->meal ? proof->to_tail : proof->to_apple;
  guint8 *tried = &proof->tried->data[walk->tick];
  PlyMove moves[4], best = PLY_NO_MOVE;
  for (int i = 0, count = ply_walk_options(walk, moves); i < count; i++) {
    if (ply_moves_have(*tried, moves[i]) || ply_walk_collides(walk, moves[i]))
      continue;
    if (best == PLY_NO_MOVE ||
        distances[ply_walk_target(walk, moves[i])] < distances[ply_walk_target(walk, best)])
      best = moves[i];
  }
  *tried |= PLY_MOVE_BIT(best);
  return best;
}

static void go_back(Proof *proof) {
  if (proof->meal == proof->walk->tick)
    proof->meal = 0;
  ply_walk_undo(proof->walk);
  g_byte_array_set_size(proof->tried, proof->walk->tick + 1);
  g_array_set_size(proof->trail, proof->trail->len - 1);
  g_array_set_size(proof->hashes, proof->hashes->len - 1);
}

static gboolean is_new_body(Proof *proof) {
  const guint64 *end = &g_array_index(proof->hashes, guint64, proof->trail->len);
  guint64 hash = *end - end[-proof->walk->now.length] * proof->shift;
  return g_hash_table_add(proof->seen, GSIZE_TO_POINTER(hash));
}

static void go_forward(Proof *proof, PlyMove move) {
  PlyWalk *walk = proof->walk;
  ply_walk_advance(walk, move);
  g_byte_array_append(proof->tried, &(guint8){0}, 1);
  extend_trail(proof, walk->now.head);
  if (ply_walk_just_ate(walk)) {
    proof->meal = walk->tick;
    measure(proof, g_array_index(proof->trail, int, proof->trail->len - walk->now.length),
            proof->to_tail);
  } else if (!proof->meal && !is_new_body(proof)) {
    go_back(proof);
  }
}

/* A head that has come round to the track that it left since the meal can circle for ever. */
static gboolean has_survived(const Proof *proof) {
  const PlyWalk *walk = proof->walk;
  if (!proof->meal)
    return FALSE;
  return ply_walk_is_full(walk) || walk->tick - proof->meal >= walk->now.length ||
         walk->now.covered > proof->meal - walk->now.length;
}

/* Depth first, on a stack of its own, since a path may be as long as the board is large. */
static gboolean is_safe(Proof *proof, int cell) {
  PlyWalk *walk = proof->walk;
  walk->now.apple = cell;
  measure(proof, cell, proof->to_apple);
  g_hash_table_remove_all(proof->seen);
  g_byte_array_set_size(proof->tried, 1);
  proof->tried->data[0] = 0;
  while (!has_survived(proof) && proof->work-- > 0) {
    PlyMove move = next_move(proof);
    if (move != PLY_NO_MOVE)
      go_forward(proof, move);
    else if (walk->tick > 0)
      go_back(proof);
    else
      break;
  }
  gboolean safe = has_survived(proof);
  while (walk->tick > 0)
    go_back(proof);
  return safe;
}

/* The first safe cell of a shuffle is an even draw among the safe ones. */
static int draw_safe(const PlyGrid *grid, int *cells, int count, PlyRng *rng) {
  Proof proof;
  proof_init(&proof, grid);
  int allowance = WORK_PER_CELL + SWEEPS_PER_CELL * ply_grid_n_cells(grid);
  int found = PLY_NO_CELL;
  for (int spent = 0; found == PLY_NO_CELL && count > 0 && spent < HARD_CELLS * allowance;) {
    int pick = ply_rng_below(rng, count);
    proof.work = allowance;
    if (is_safe(&proof, cells[pick]))
      found = cells[pick];
    spent += allowance - proof.work;
    cells[pick] = cells[--count];
  }
  proof_clear(&proof);
  return found;
}

int ply_snake_draw_apple(const PlyGrid *grid, PlyRng *rng) {
  int n_cells = ply_grid_n_cells(grid);
  g_autofree int *cells = g_new(int, n_cells);
  int count = 0;
  for (int cell = 0; cell < n_cells; cell++) {
    cells[count] = cell;
    count += ply_grid_is_free(grid, cell);
  }
  if (count == 0)
    return PLY_NO_CELL;
  int anywhere = cells[ply_rng_below(rng, count)];
  if (ply_state_rule(&grid->state, PLY_SNAKE_APPLES) == PLY_APPLES_RANDOM)
    return anywhere;
  int safe = draw_safe(grid, cells, count, rng);
  return safe != PLY_NO_CELL ? safe : anywhere;
}
