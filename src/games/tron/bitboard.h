/* The free cells as bits, so that one instruction moves a whole search front.
 *
 * A block is four 64-bit lanes, and a lane holds as many rows as fit with a blank bit between
 * them. Rows are dealt out like cards: one to each block, then round again into the next lane,
 * then into the next slot of the first lane. So the rows below those of a block are simply the
 * next block, and a 15x15 board is one vector register. */
#pragma once

#include "games/grid/grid.h"
#include "games/tron/simd.h"

#define PLY_BITS_MAX_BLOCKS 16

/* A set of cells. Only the board's first `n_blocks` mean anything. */
typedef union {
  PlyBlock blocks[PLY_BITS_MAX_BLOCKS];
  guint64 words[PLY_BITS_MAX_BLOCKS * PLY_BITS_LANES];
} PlyBits;

typedef struct {
  int n_blocks;
  int pitch;         /* bits from one slot to the next */
  int max_rings;     /* the rings after which a queue would have been quicker */
  gboolean has_avx2; /* FALSE takes the portable code */
  PlyBits free;
} PlyBitboard;

/* FALSE if the board is too large: over 64 wide, or over 16 blocks. */
gboolean ply_bitboard_load(PlyBitboard *board, const PlyGrid *grid);
/* The same, for working without the instructions that only some processors have. */
gboolean ply_bitboard_load_portably(PlyBitboard *board, const PlyGrid *grid);

/* The bit that stands for `cell`, which is not in the border. */
int ply_bitboard_bit(const PlyBitboard *board, const PlyGrid *grid, int cell);

/* The free cells that `bit` reaches, itself included, or -1 in a maze that takes over `max_rings`.
 */
int ply_bitboard_flood(const PlyBitboard *board, int bit, PlyBits *region);

/* Spreads two sets from the free cells given, a ring at a time. Each ends as the cells that it
 * reached no later than the other, so ties are in both. FALSE if that takes over `max_rings`. */
gboolean ply_bitboard_voronoi(const PlyBitboard *board, PlyBits *mine, PlyBits *theirs);

int ply_bits_count(const PlyBitboard *board, const PlyBits *bits);

static inline void ply_bits_clear(const PlyBitboard *board, PlyBits *bits) {
  for (int i = 0; i < board->n_blocks; i++)
    bits->blocks[i] = (PlyBlock){0};
}

static inline gboolean ply_bits_have(const PlyBits *bits, int bit) {
  return (bits->words[bit >> 6] >> (bit & 63) & 1) != 0;
}

static inline void ply_bits_add(PlyBits *bits, int bit) {
  bits->words[bit >> 6] |= (guint64)1 << (bit & 63);
}

static inline void ply_bits_flip(PlyBits *bits, int bit) {
  bits->words[bit >> 6] ^= (guint64)1 << (bit & 63);
}
