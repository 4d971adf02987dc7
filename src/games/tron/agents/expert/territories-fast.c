/* territories.c by bitboard: each count is a few operations on whole sets of cells. */
#include "games/tron/agents/expert/territories.h"

static void add_exits(const PlyPosition *position, int head, PlyBits *bits) {
  for (PlyMoveSet exits = ply_position_exits(position, head); exits; exits &= exits - 1)
    ply_bits_add(bits, position->bit_of[head + position->steps[__builtin_ctz(exits)]]);
}

PLY_KERNEL PlyTerritory count_territory(int n, const PlyBitboard *board, const PlyBlock *reached,
                                        const PlyBlock *other) {
  PlyWraparound wrap;
  ply_wraparound_init(&wrap, board->pitch);
  PlyBlock own[PLY_BITS_MAX_BLOCKS];
  PLY_EACH_BLOCK (i, n)
    own[i] = reached[i] & ~other[i];

  PlyTerritory territory = {0};
  PLY_EACH_BLOCK (i, n) {
    PlyBlock across = own[i] & own[i] << 1, down = own[i] & PLY_UNDER(own, i, n, wrap);
    PlyBlock front = own[i] & PLY_BESIDE(other, i, n, wrap);
    territory.cells += PLY_COUNT(own[i]);
    territory.edges += PLY_COUNT(across) + PLY_COUNT(down);
    territory.front += PLY_COUNT(front);
  }
  return territory;
}

PLY_KERNEL void count_sides(int n, const PlyBitboard *board, PlyTerritories *territories) {
  const PlyBits *reached = territories->reached;
  for (int side = 0; side < 2; side++)
    territories->sides[side] =
        count_territory(n, board, reached[side].blocks, reached[!side].blocks);
  territories->ties = 0;
  PLY_EACH_BLOCK (i, n) {
    PlyBlock ties = reached[0].blocks[i] & reached[1].blocks[i];
    territories->ties += PLY_COUNT(ties);
  }
}

PLY_FOR_AVX2 static void count_sides_avx2(const PlyBitboard *board, PlyTerritories *territories) {
  PLY_UNROLLED(count_sides, board, territories);
}

void ply_territories_find_by_bits(const PlyPosition *position, PlyTerritories *territories) {
  const PlyBitboard *board = &position->bits;
  PlyBits *reached = territories->reached;
  ply_bits_clear(board, &reached[PLY_SIDE_MINE]);
  ply_bits_clear(board, &reached[PLY_SIDE_THEIRS]);
  for (int head = 0; head < position->n_heads; head++)
    if (position->heads.cells[head] != PLY_NO_CELL)
      add_exits(position, position->heads.cells[head], &reached[head != PLY_ME]);
  ply_bitboard_voronoi(board, &reached[PLY_SIDE_MINE], &reached[PLY_SIDE_THEIRS]);
  if (board->has_avx2)
    count_sides_avx2(board, territories);
  else
    PLY_UNROLLED(count_sides, board, territories);
}

void ply_territories_mark_by_bits(PlyPosition *position, const PlyTerritories *territories,
                                  int side, int head, guint32 mark) {
  PlyWraparound wrap;
  ply_wraparound_init(&wrap, position->bits.pitch);
  int n = position->bits.n_blocks;
  const PlyBlock *other = territories->reached[!side].blocks;
  PlyBits inside;
  for (int i = 0; i < n; i++)
    inside.blocks[i] = territories->reached[side].blocks[i] & ~other[i];
  ply_bits_add(&inside, position->bit_of[head]);

  for (int i = 0; i < n; i++) {
    PlyBlock foreign = other[i] & PLY_BESIDE(inside.blocks, i, n, wrap);
    for (int lane = 0; lane < PLY_BITS_LANES; lane++) {
      const guint16 *cell_of = &position->cell_of[(i * PLY_BITS_LANES + lane) * 64];
      for (guint64 bits = foreign[lane]; bits != 0; bits &= bits - 1)
        position->chambers.marks[cell_of[__builtin_ctzll(bits)]] = mark;
    }
  }
}
