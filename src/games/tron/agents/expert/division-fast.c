/* division.c by bitboard: each count is a few operations on whole sets of cells. */
#include "games/tron/agents/expert/division.h"

static void add_exits(const PlyPosition *position, int head, PlyBits *bits) {
  for (PlyMoveSet exits = ply_position_exits(position, head); exits; exits &= exits - 1)
    ply_bits_add(bits, position->bit_of[head + position->steps[__builtin_ctz(exits)]]);
}

PLY_KERNEL PlyLand count_land(int n, const PlyBitboard *board, const PlyBlock *reached,
                              const PlyBlock *other) {
  PlySeam seam;
  ply_seam_init(&seam, board->pitch);
  PlyBlock own[PLY_BITS_MAX_BLOCKS];
  PLY_EACH_BLOCK (i, n)
    own[i] = reached[i] & ~other[i];

  PlyLand land = {0};
  PLY_EACH_BLOCK (i, n) {
    PlyBlock across = own[i] & own[i] << 1, down = own[i] & PLY_UNDER(own, i, n, seam);
    PlyBlock front = own[i] & PLY_BESIDE(other, i, n, seam);
    land.cells += PLY_COUNT(own[i]);
    land.edges += PLY_COUNT(across) + PLY_COUNT(down);
    land.front += PLY_COUNT(front);
  }
  return land;
}

PLY_KERNEL gboolean count_lands(int n, const PlyBitboard *board, PlyDivision *division) {
  const PlyBits *reached = division->reached;
  for (int side = 0; side < 2; side++)
    division->lands[side] = count_land(n, board, reached[side].blocks, reached[!side].blocks);
  PlyBlock ties = {0};
  PLY_EACH_BLOCK (i, n)
    ties |= reached[0].blocks[i] & reached[1].blocks[i];
  return PLY_IS_EMPTY(ties) && division->lands[PLY_SIDE_MINE].front == 0;
}

PLY_FOR_AVX2 static gboolean count_lands_avx2(const PlyBitboard *board, PlyDivision *division) {
  return PLY_UNROLLED(count_lands, board, division);
}

void ply_divide_by_bits(const PlyPosition *position, PlyDivision *division) {
  const PlyBitboard *board = &position->bits;
  PlyBits *reached = division->reached;
  ply_bits_clear(board, &reached[PLY_SIDE_MINE]);
  ply_bits_clear(board, &reached[PLY_SIDE_THEIRS]);
  for (int head = 0; head < position->n_heads; head++)
    if (position->heads.cells[head] != PLY_NO_CELL)
      add_exits(position, position->heads.cells[head], &reached[head != PLY_ME]);
  ply_bitboard_race(board, &reached[PLY_SIDE_MINE], &reached[PLY_SIDE_THEIRS]);
  division->is_apart = board->has_avx2 ? count_lands_avx2(board, division)
                                       : PLY_UNROLLED(count_lands, board, division);
}

void ply_division_mark_by_bits(PlyPosition *position, const PlyDivision *division, int side,
                               int head, guint32 mark) {
  PlySeam seam;
  ply_seam_init(&seam, position->bits.pitch);
  int n = position->bits.n_blocks;
  const PlyBlock *other = division->reached[!side].blocks;
  PlyBits inside;
  for (int i = 0; i < n; i++)
    inside.blocks[i] = division->reached[side].blocks[i] & ~other[i];
  ply_bits_add(&inside, position->bit_of[head]);

  for (int i = 0; i < n; i++) {
    PlyBlock fence = other[i] & PLY_BESIDE(inside.blocks, i, n, seam);
    for (int lane = 0; lane < PLY_BITS_LANES; lane++) {
      const guint16 *cell_of = &position->cell_of[(i * PLY_BITS_LANES + lane) * 64];
      for (guint64 bits = fence[lane]; bits != 0; bits &= bits - 1)
        position->surveyor.marks[cell_of[__builtin_ctzll(bits)]] = mark;
    }
  }
}
