/* The bitboard of a board that is too large for bitboard.h. Its rows lie end to end with their
 * border, so a cell's bit is its index, and a step in any direction is a shift of the whole. */
#pragma once

#include "games/grid/grid.h"

typedef struct {
  int stride, n_words;
  int max_rings;     /* the rings after which a queue would have been quicker */
  gboolean has_avx2; /* FALSE takes the portable code */
  /* Sets of cells, each with a margin of zeros for a step to read. */
  guint64 *free, *reached[2], *spare[2];
  guint64 words[];
} PlyLargeBitboard;

/* To be freed with g_free(). */
PlyLargeBitboard *ply_large_bitboard_new(const PlyGrid *grid);

static inline void ply_bitset_add(guint64 *set, int cell) {
  set[cell >> 6] |= (guint64)1 << (cell & 63);
}

static inline void ply_bitset_flip(guint64 *set, int cell) {
  set[cell >> 6] ^= (guint64)1 << (cell & 63);
}
