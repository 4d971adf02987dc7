#include "games/tron/bitboard.h"

#ifdef __x86_64__
#include <emmintrin.h>
#endif

/* Eight cells as eight bits, set where the cell is free. */
static inline guint64 pack_eight(const PlyCell *cells) {
  guint64 bytes;
  memcpy(&bytes, cells, sizeof bytes);
  bytes = GUINT64_FROM_LE(bytes);
  G_STATIC_ASSERT(sizeof(PlyCell) == 1 && PLY_CELL_FREE == 0);
  G_STATIC_ASSERT(PLY_CELL_WALL == 1 && PLY_CELL_PIECE == 0x80);
  guint64 is_free = ~(bytes | bytes >> 7) & 0x0101010101010101U;
  return is_free * 0x0102040810204080U >> 56;
}

static inline guint64 pack_row(const PlyCell *cells, int width) {
  guint64 row = 0;
  if (width < 8) {
    for (int x = 0; x < width; x++)
      row |= (guint64)(cells[x] == PLY_CELL_FREE) << x;
    return row;
  }
  for (int x = 0; x < width - 8; x += 8)
    row |= pack_eight(cells + x) << x;
  return row | pack_eight(cells + width - 8) << (width - 8);
}

#ifdef __x86_64__
/* Reads past the row, though never past the border's last row if the board is 7 wide or more. */
static inline guint64 pack_row_by_vector(const PlyCell *cells, int width) {
  guint64 row = 0;
  for (int x = 0; x < width; x += 16) {
    __m128i sixteen = _mm_loadu_si128((const __m128i *)(cells + x));
    row |= (guint64)_mm_movemask_epi8(_mm_cmpeq_epi8(sixteen, _mm_setzero_si128())) << x;
  }
  return row & G_MAXUINT64 >> (64 - width);
}
#else
#define pack_row_by_vector pack_row
#endif

PLY_KERNEL void pack_rows(PlyBitboard *board, const PlyGrid *grid, gboolean by_vector) {
  int width = grid->state.width, rows_left = grid->state.height, n_blocks = board->n_blocks;
  const PlyCell *row = grid->cells + ply_grid_index(grid, 0, 0);
  PlyBits *free = &board->free;
  for (guint pass = 0; rows_left > 0 || pass < PLY_BITS_LANES; pass++) {
    guint lane = pass % PLY_BITS_LANES, shift = pass / PLY_BITS_LANES * (width + 1);
    for (int block = 0; block < n_blocks; block++) {
      guint64 *word = &free->words[block * PLY_BITS_LANES + lane], bits = 0;
      if (rows_left-- > 0) {
        bits = by_vector ? pack_row_by_vector(row, width) : pack_row(row, width);
        row += width + 2;
      }
      *word = (shift > 0 ? *word : 0) | bits << shift;
    }
  }
}

PLY_FOR_AVX2 static void pack_rows_avx2(PlyBitboard *board, const PlyGrid *grid) {
  pack_rows(board, grid, TRUE);
}

static gboolean load(PlyBitboard *board, const PlyGrid *grid, gboolean has_avx2) {
  int width = grid->state.width, height = grid->state.height;
  if (width > 64)
    return FALSE;
  board->pitch = width + 1;
  int rows_per_block = PLY_BITS_LANES * (65 / board->pitch);
  board->n_blocks = (height + rows_per_block - 1) / rows_per_block;
  if (board->n_blocks > PLY_BITS_MAX_BLOCKS)
    return FALSE;
  /* A queue takes about as long over a cell as a ring does over a block. */
  board->max_rings = width + height + width * height / board->n_blocks;
  board->has_avx2 = has_avx2;
  if (has_avx2 && width >= 7)
    pack_rows_avx2(board, grid);
  else
    pack_rows(board, grid, FALSE);
  return TRUE;
}

gboolean ply_bitboard_load(PlyBitboard *board, const PlyGrid *grid) {
  return load(board, grid, PLY_CPU_HAS_AVX2());
}

gboolean ply_bitboard_load_portably(PlyBitboard *board, const PlyGrid *grid) {
  return load(board, grid, FALSE);
}

int ply_bitboard_bit(const PlyBitboard *board, const PlyGrid *grid, int cell) {
  int y = ply_grid_y(grid, cell);
  int block = y % board->n_blocks, pass = y / board->n_blocks;
  int word = block * PLY_BITS_LANES + pass % PLY_BITS_LANES;
  return word * 64 + pass / PLY_BITS_LANES * board->pitch + ply_grid_x(grid, cell);
}

PLY_KERNEL int count(int n, const PlyBlock *set) {
  int total = 0;
  PLY_EACH_BLOCK (i, n)
    total += PLY_COUNT(set[i]);
  return total;
}

PLY_FOR_AVX2 static int count_avx2(int n, const PlyBlock *set) {
  return count(n, set);
}

int ply_bits_count(const PlyBitboard *board, const PlyBits *bits) {
  return board->has_avx2 ? count_avx2(board->n_blocks, bits->blocks)
                         : count(board->n_blocks, bits->blocks);
}

PLY_KERNEL int flood(int n, const PlyBitboard *board, PlyBits *region) {
  PlyWraparound wrap;
  ply_wraparound_init(&wrap, board->pitch);
  PlyBlock reached[PLY_BITS_MAX_BLOCKS];
  PLY_EACH_BLOCK (i, n)
    reached[i] = region->blocks[i];

  for (int ring = 0; ring < board->max_rings; ring++) {
    PlyBlock fresh = {0}, next[PLY_BITS_MAX_BLOCKS];
    PLY_EACH_BLOCK (i, n) {
      PlyBlock free = board->free.blocks[i];
      PlyBlock grown = (reached[i] | PLY_BESIDE(reached, i, n, wrap)) & free;
      /* Distances do not matter here, so it may run along rows: to the right end by the carry of
       * a sum, and to the left by leaps. */
      PlyBlock rightwards = free & ~(free + grown), pairs = free & free >> 1;
      grown |= grown >> 2 & pairs;
      next[i] = grown | rightwards;
      fresh |= next[i] ^ reached[i];
    }
    PLY_EACH_BLOCK (i, n)
      reached[i] = next[i];
    if (PLY_IS_EMPTY(fresh)) {
      PLY_EACH_BLOCK (i, n)
        region->blocks[i] = reached[i];
      return count(n, reached);
    }
  }
  return -1;
}

PLY_FOR_AVX2 static int flood_avx2(const PlyBitboard *board, PlyBits *region) {
  return PLY_UNROLLED(flood, board, region);
}

int ply_bitboard_flood(const PlyBitboard *board, int bit, PlyBits *region) {
  ply_bits_clear(board, region);
  ply_bits_add(region, bit);
  return board->has_avx2 ? flood_avx2(board, region) : PLY_UNROLLED(flood, board, region);
}

PLY_KERNEL gboolean voronoi(int n, const PlyBitboard *board, PlyBits *mine, PlyBits *theirs) {
  PlyWraparound wrap;
  ply_wraparound_init(&wrap, board->pitch);
  PlyBlock a[PLY_BITS_MAX_BLOCKS], b[PLY_BITS_MAX_BLOCKS];
  PlyBlock next_a[PLY_BITS_MAX_BLOCKS], next_b[PLY_BITS_MAX_BLOCKS];
  PLY_EACH_BLOCK (i, n) {
    a[i] = mine->blocks[i];
    b[i] = theirs->blocks[i];
  }

  for (int ring = 0; ring < board->max_rings; ring++) {
    PlyBlock fresh = {0};
    PLY_EACH_BLOCK (i, n) {
      PlyBlock unclaimed = board->free.blocks[i] & ~(a[i] | b[i]);
      next_a[i] = PLY_BESIDE(a, i, n, wrap) & unclaimed;
      next_b[i] = PLY_BESIDE(b, i, n, wrap) & unclaimed;
      fresh |= next_a[i] | next_b[i];
    }
    if (PLY_IS_EMPTY(fresh)) {
      PLY_EACH_BLOCK (i, n) {
        mine->blocks[i] = a[i];
        theirs->blocks[i] = b[i];
      }
      return TRUE;
    }
    PLY_EACH_BLOCK (i, n) {
      a[i] |= next_a[i];
      b[i] |= next_b[i];
    }
  }
  return FALSE;
}

PLY_FOR_AVX2 static gboolean voronoi_avx2(const PlyBitboard *board, PlyBits *mine,
                                          PlyBits *theirs) {
  return PLY_UNROLLED(voronoi, board, mine, theirs);
}

gboolean ply_bitboard_voronoi(const PlyBitboard *board, PlyBits *mine, PlyBits *theirs) {
  return board->has_avx2 ? voronoi_avx2(board, mine, theirs)
                         : PLY_UNROLLED(voronoi, board, mine, theirs);
}
