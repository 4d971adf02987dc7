/* territories-fast.c for a board of any size, on large-bitboard.h. */
#include "games/tron/agents/expert/territories.h"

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

PlyLargeBitboard *ply_large_bitboard_new(const PlyGrid *grid) {
  int n_cells = ply_grid_n_cells(grid), margin = grid->stride / 64 + 1;
  int n_words = (n_cells / (64 * PLY_BITS_LANES) + 1) * PLY_BITS_LANES, pitch = n_words + margin;
  PlyLargeBitboard *large = g_malloc0(sizeof *large + (margin + N_SETS * pitch) * sizeof(guint64));
  guint64 *sets = large->words + margin;
  *large = (PlyLargeBitboard){.stride = grid->stride,
                              .n_words = n_words,
                              .max_rings = n_cells * WORDS_PER_CELL / n_words,
                              .has_avx2 = PLY_CPU_HAS_AVX2(),
                              .free = sets,
                              .reached = {sets + pitch, sets + 2 * pitch},
                              .spare = {sets + 3 * pitch, sets + 4 * pitch}};
  for (int cell = 0; cell < n_cells; cell++)
    if (ply_grid_is_free(grid, cell))
      ply_bitset_add(large->free, cell);
  return large;
}

/* Writes to `to` the sets of `from` a ring on, and says whether they grew. */
PLY_KERNEL gboolean spread(const PlyLargeBitboard *large, guint64 *const *from,
                           guint64 *const *to) {
  const guint64 *free = large->free, *mine = from[0], *theirs = from[1];
  guint64 *next_mine = to[0], *next_theirs = to[1];
  guint stride = large->stride;
  PlyBlock fresh = {0};
  for (int at = 0, end = large->n_words; at < end; at += PLY_BITS_LANES) {
    PlyBlock unclaimed = BLOCK(free + at) & ~(BLOCK(mine + at) | BLOCK(theirs + at));
    PlyBlock a = BESIDE(mine + at, stride) & unclaimed, b = BESIDE(theirs + at, stride) & unclaimed;
    BLOCK(next_mine + at) = BLOCK(mine + at) | a;
    BLOCK(next_theirs + at) = BLOCK(theirs + at) | b;
    fresh |= a | b;
  }
  return !PLY_IS_EMPTY(fresh);
}

/* Leaves the side's territory in the first spare set. */
PLY_KERNEL guint64 *find_own(const PlyLargeBitboard *large, int side) {
  guint64 *own = large->spare[0];
  for (int at = 0; at < large->n_words; at += PLY_BITS_LANES)
    BLOCK(own + at) = BLOCK(large->reached[side] + at) & ~BLOCK(large->reached[!side] + at);
  return own;
}

PLY_KERNEL PlyTerritory count_territory(const PlyLargeBitboard *large, int side) {
  const guint64 *own = find_own(large, side), *other = large->reached[!side];
  guint stride = large->stride;
  PlyTerritory territory = {0};
  for (int at = 0; at < large->n_words; at += PLY_BITS_LANES) {
    PlyBlock cells = BLOCK(own + at), front = cells & BESIDE(other + at, stride);
    PlyBlock across = cells & MOVED_ON(own + at, 1), down = cells & MOVED_ON(own + at, stride);
    territory.cells += PLY_COUNT(cells);
    territory.edges += PLY_COUNT(across) + PLY_COUNT(down);
    territory.front += PLY_COUNT(front);
  }
  return territory;
}

PLY_KERNEL gboolean find(const PlyLargeBitboard *large, PlyTerritories *territories) {
  /* A ring that adds nothing leaves both pairs of sets the same. */
  for (int ring = 0;
       spread(large, large->reached, large->spare) && spread(large, large->spare, large->reached);
       ring += 2)
    if (ring > large->max_rings)
      return FALSE;
  territories->ties = 0;
  for (int at = 0; at < large->n_words; at++)
    territories->ties += __builtin_popcountll(large->reached[0][at] & large->reached[1][at]);
  for (int side = 0; side < 2; side++)
    territories->sides[side] = count_territory(large, side);
  return TRUE;
}

PLY_FOR_AVX2 static gboolean find_avx2(const PlyLargeBitboard *large, PlyTerritories *territories) {
  return find(large, territories);
}

gboolean ply_territories_find_by_large(const PlyPosition *position, PlyTerritories *territories) {
  const PlyLargeBitboard *large = position->large;
  for (int side = 0; side < 2; side++)
    memset(large->reached[side], 0, large->n_words * sizeof(guint64));
  for (int head = 0; head < position->n_heads; head++) {
    int cell = position->heads.cells[head];
    PlyMoveSet exits = cell != PLY_NO_CELL ? ply_position_exits(position, cell) : 0;
    for (; exits; exits &= exits - 1)
      ply_bitset_add(large->reached[head != PLY_ME], cell + position->steps[__builtin_ctz(exits)]);
  }
  return large->has_avx2 ? find_avx2(large, territories) : find(large, territories);
}

void ply_territories_mark_by_large(PlyPosition *position, int side, int head, guint32 mark) {
  const PlyLargeBitboard *large = position->large;
  guint64 *inside = find_own(large, side);
  guint stride = large->stride;
  ply_bitset_add(inside, head);
  for (int at = 0; at < large->n_words; at += PLY_BITS_LANES) {
    PlyBlock foreign = BLOCK(large->reached[!side] + at) & BESIDE(inside + at, stride);
    for (int lane = 0; lane < PLY_BITS_LANES; lane++)
      for (guint64 bits = foreign[lane]; bits != 0; bits &= bits - 1)
        position->chambers.marks[(at + lane) * 64 + __builtin_ctzll(bits)] = mark;
  }
}
