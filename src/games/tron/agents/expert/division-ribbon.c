/* division.c on a ribbon: division-fast.c for a board of any size. */
#include "games/tron/agents/expert/division.h"

#define N_SETS 5
/* A queue takes about as long over a cell as a ring does over this many words. */
#define WORDS_PER_CELL 12

/* The block that begins at a word, and the same with every bit moved `by` cells on or back. The
 * carry from the next word is shifted in two steps, since a shift by 64 is undefined. */
typedef PlyBlock LooseBlock __attribute__((may_alias));
#define BLOCK(words) (*(LooseBlock *)(words))
#define SHIFT_ON(words, bits) (BLOCK(words) << (bits) | BLOCK((words)-1) >> 1 >> (63 - (bits)))
#define SHIFT_BACK(words, bits) (BLOCK(words) >> (bits) | BLOCK((words) + 1) << 1 << (63 - (bits)))
#define MOVED_ON(words, by) SHIFT_ON((words) - (by) / 64, (by) % 64)
#define MOVED_BACK(words, by) SHIFT_BACK((words) + (by) / 64, (by) % 64)
#define BESIDE(words, stride)                                                                      \
  (MOVED_ON(words, 1) | MOVED_BACK(words, 1) | MOVED_ON(words, stride) | MOVED_BACK(words, stride))

PlyRibbon *ply_ribbon_new(const PlyGrid *grid) {
  int n_cells = ply_grid_n_cells(grid), margin = grid->stride / 64 + 1;
  int n_words = (n_cells / (64 * PLY_BITS_LANES) + 1) * PLY_BITS_LANES, pitch = n_words + margin;
  PlyRibbon *ribbon = g_malloc0(sizeof *ribbon + (margin + N_SETS * pitch) * sizeof(guint64));
  guint64 *sets = ribbon->words + margin;
  *ribbon = (PlyRibbon){.stride = grid->stride,
                        .n_words = n_words,
                        .patience = n_cells * WORDS_PER_CELL / n_words,
                        .has_avx2 = PLY_CPU_HAS_AVX2(),
                        .free = sets,
                        .reached = {sets + pitch, sets + 2 * pitch},
                        .spare = {sets + 3 * pitch, sets + 4 * pitch}};
  for (int cell = 0; cell < n_cells; cell++)
    if (ply_grid_is_free(grid, cell))
      ply_ribbon_add(ribbon->free, cell);
  return ribbon;
}

/* Writes to `to` the sets of `from` a ring on, and says whether they grew. */
PLY_KERNEL gboolean spread(const PlyRibbon *ribbon, guint64 *const *from, guint64 *const *to) {
  const guint64 *free = ribbon->free, *mine = from[0], *theirs = from[1];
  guint64 *next_mine = to[0], *next_theirs = to[1];
  guint stride = ribbon->stride;
  PlyBlock fresh = {0};
  for (int at = 0, end = ribbon->n_words; at < end; at += PLY_BITS_LANES) {
    PlyBlock unclaimed = BLOCK(free + at) & ~(BLOCK(mine + at) | BLOCK(theirs + at));
    PlyBlock a = BESIDE(mine + at, stride) & unclaimed, b = BESIDE(theirs + at, stride) & unclaimed;
    BLOCK(next_mine + at) = BLOCK(mine + at) | a;
    BLOCK(next_theirs + at) = BLOCK(theirs + at) | b;
    fresh |= a | b;
  }
  return !PLY_IS_EMPTY(fresh);
}

/* Leaves the side's territory in the first spare set. */
PLY_KERNEL guint64 *find_own(const PlyRibbon *ribbon, int side) {
  guint64 *own = ribbon->spare[0];
  for (int at = 0; at < ribbon->n_words; at += PLY_BITS_LANES)
    BLOCK(own + at) = BLOCK(ribbon->reached[side] + at) & ~BLOCK(ribbon->reached[!side] + at);
  return own;
}

PLY_KERNEL PlyLand count_land(const PlyRibbon *ribbon, int side) {
  const guint64 *own = find_own(ribbon, side), *other = ribbon->reached[!side];
  guint stride = ribbon->stride;
  PlyLand land = {0};
  for (int at = 0; at < ribbon->n_words; at += PLY_BITS_LANES) {
    PlyBlock cells = BLOCK(own + at), front = cells & BESIDE(other + at, stride);
    PlyBlock across = cells & MOVED_ON(own + at, 1), down = cells & MOVED_ON(own + at, stride);
    land.cells += PLY_COUNT(cells);
    land.edges += PLY_COUNT(across) + PLY_COUNT(down);
    land.front += PLY_COUNT(front);
  }
  return land;
}

PLY_KERNEL gboolean divide(const PlyRibbon *ribbon, PlyDivision *division) {
  /* A ring that adds nothing leaves both pairs of sets the same. */
  for (int ring = 0; spread(ribbon, ribbon->reached, ribbon->spare) &&
                     spread(ribbon, ribbon->spare, ribbon->reached);
       ring += 2)
    if (ring > ribbon->patience)
      return FALSE;
  PlyBlock ties = {0};
  for (int at = 0; at < ribbon->n_words; at += PLY_BITS_LANES)
    ties |= BLOCK(ribbon->reached[0] + at) & BLOCK(ribbon->reached[1] + at);
  for (int side = 0; side < 2; side++)
    division->lands[side] = count_land(ribbon, side);
  division->is_apart = PLY_IS_EMPTY(ties) && division->lands[PLY_SIDE_MINE].front == 0;
  return TRUE;
}

PLY_FOR_AVX2 static gboolean divide_avx2(const PlyRibbon *ribbon, PlyDivision *division) {
  return divide(ribbon, division);
}

gboolean ply_divide_by_ribbon(const PlyPosition *position, PlyDivision *division) {
  const PlyRibbon *ribbon = position->ribbon;
  for (int side = 0; side < 2; side++)
    memset(ribbon->reached[side], 0, ribbon->n_words * sizeof(guint64));
  for (int head = 0; head < position->n_heads; head++) {
    int cell = position->heads.cells[head];
    PlyMoveSet exits = cell != PLY_NO_CELL ? ply_position_exits(position, cell) : 0;
    for (; exits; exits &= exits - 1)
      ply_ribbon_add(ribbon->reached[head != PLY_ME], cell + position->steps[__builtin_ctz(exits)]);
  }
  return ribbon->has_avx2 ? divide_avx2(ribbon, division) : divide(ribbon, division);
}

void ply_division_mark_by_ribbon(PlyPosition *position, int side, int head, guint32 mark) {
  const PlyRibbon *ribbon = position->ribbon;
  guint64 *inside = find_own(ribbon, side);
  guint stride = ribbon->stride;
  ply_ribbon_add(inside, head);
  for (int at = 0; at < ribbon->n_words; at += PLY_BITS_LANES) {
    PlyBlock fence = BLOCK(ribbon->reached[!side] + at) & BESIDE(inside + at, stride);
    for (int lane = 0; lane < PLY_BITS_LANES; lane++)
      for (guint64 bits = fence[lane]; bits != 0; bits &= bits - 1)
        position->surveyor.marks[(at + lane) * 64 + __builtin_ctzll(bits)] = mark;
  }
}
