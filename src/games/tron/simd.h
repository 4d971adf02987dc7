/* For loops over a bitboard's blocks. Each is written once, in the compiler's portable vectors, and
 * compiled for AVX2 as well. Blocks are passed by macro or pointer: how a function would pass one
 * by value depends on the instruction set. */
#pragma once

#include "games/common/kernel.h"

#define PLY_BITS_LANES 4
typedef guint64 PlyBlock __attribute__((vector_size(8 * PLY_BITS_LANES), aligned(8)));
G_STATIC_ASSERT(PLY_BITS_LANES == 4); /* the macros below name each lane */

/* Calls `kernel(n_blocks, …)` with a constant for a small board, which then stays in registers. */
#define PLY_UNROLLED(kernel, board, ...)                                                           \
  ((board)->n_blocks == 1   ? kernel(1, board, __VA_ARGS__)                                        \
   : (board)->n_blocks == 2 ? kernel(2, board, __VA_ARGS__)                                        \
   : (board)->n_blocks == 3 ? kernel(3, board, __VA_ARGS__)                                        \
   : (board)->n_blocks == 4 ? kernel(4, board, __VA_ARGS__)                                        \
                            : kernel((board)->n_blocks, board, __VA_ARGS__))

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is declared here. */
#define PLY_EACH_BLOCK(i, n) _Pragma("GCC unroll 4") for (int i = 0; (i) < (n); (i)++)

/* How rows cross from the last block to the first: a lane on, and from the last lane a slot on. */
typedef struct {
  PlyBlock shift, keep;
} PlyWraparound;

PLY_KERNEL void ply_wraparound_init(PlyWraparound *wrap, int pitch) {
  const PlyBlock first_lane = {G_MAXUINT64, 0, 0, 0};
  guint64 has_slots = pitch < 64 ? G_MAXUINT64 : 0;
  wrap->shift = first_lane & (has_slots & pitch);
  wrap->keep = ~first_lane | has_slots;
}

#define PLY_ROTATED(block, ...) __builtin_shufflevector(block, block, __VA_ARGS__)

/* The cells of block `i` whose neighbour above, below, or on any side, is in `set`. Bits that are
 * not cells may be set too. */
#define PLY_UNDER(set, i, n, wrap)                                                                 \
  ((i) > 0 ? (set)[(i)-1] : (PLY_ROTATED((set)[(n)-1], 3, 0, 1, 2) << (wrap).shift) & (wrap).keep)
#define PLY_OVER(set, i, n, wrap)                                                                  \
  ((i) + 1 < (n) ? (set)[(i) + 1]                                                                  \
                 : PLY_ROTATED(((set)[0] >> (wrap).shift) & (wrap).keep, 1, 2, 3, 0))
#define PLY_BESIDE(set, i, n, wrap)                                                                \
  ((set)[i] << 1 | (set)[i] >> 1 | PLY_UNDER(set, i, n, wrap) | PLY_OVER(set, i, n, wrap))

#define PLY_IS_EMPTY(block) (((block)[0] | (block)[1] | (block)[2] | (block)[3]) == 0)
#define PLY_COUNT(block)                                                                           \
  (__builtin_popcountll((block)[0]) + __builtin_popcountll((block)[1]) +                           \
   __builtin_popcountll((block)[2]) + __builtin_popcountll((block)[3]))
