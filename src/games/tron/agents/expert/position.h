/* The one board that the expert makes and unmakes its moves on, kept in step in three forms: cells,
 * the chambers' marks and a bitboard, which is large-bitboard.h's if bitboard.h cannot hold it. */
#pragma once

#include "base/rng.h"
#include "games/tron/agents/expert/chambers.h"
#include "games/tron/agents/expert/large-bitboard.h"
#include "games/tron/agents/voronoi/voronoi.h"
#include "games/tron/bitboard.h"

/* Heads are counted from the expert's own, and its rivals follow in the order of their seats. */
#define PLY_ME 0

typedef struct {
  PlyGrid *grid;
  int steps[4]; /* by direction: what it adds to a cell */
  int n_heads;
  int seats[PLY_GRID_MAX_PLAYERS];
  PlyHeads heads;
  guint64 key; /* the hash of the cells taken since the root */
  PlyChambers chambers;

  PlyVoronoi *voronoi;     /* only on a board with no bitboard */
  PlyLargeBitboard *large; /* the same, until the board proves to be a maze */
  PlyBitboard bits;
  guint16 *bit_of, *cell_of; /* NULL on such a board */
} PlyPosition;

/* A bit, and a cell of a board that is at most 64 wide, each fit in 16 bits. */
G_STATIC_ASSERT(8 * sizeof(PlyBits) <= 1 << 16 && (64 + 2) * (PLY_GRID_MAX_SIDE + 2) <= 1 << 16);

/* Rivals that cannot move are left out from the start. */
void ply_position_init(PlyPosition *position, const PlyGrid *grid, int seat);
void ply_position_clear(PlyPosition *position);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyPosition, ply_position_clear)

/* Zobrist hashing: the key of one fact about a cell. Keys combine by exclusive or, in any order. */
enum { PLY_FACT_TAKEN, PLY_FACT_HEAD, PLY_FACT_TARGET = PLY_FACT_HEAD + PLY_GRID_MAX_PLAYERS };
G_STATIC_ASSERT(PLY_FACT_TARGET + PLY_GRID_MAX_PLAYERS <= 1 << 8);

static inline guint64 ply_hash_fact(int fact, int cell) {
  PlyRng mixer = {(guint64)cell << 8 | (guint64)fact};
  return ply_rng_next(&mixer);
}

static inline PlyMoveSet ply_position_exits(const PlyPosition *position, int cell) {
  const PlyGrid *grid = position->grid;
  return ply_grid_is_free(grid, cell - grid->stride) << PLY_UP |
         ply_grid_is_free(grid, cell + 1) << PLY_RIGHT |
         ply_grid_is_free(grid, cell + grid->stride) << PLY_DOWN |
         ply_grid_is_free(grid, cell - 1) << PLY_LEFT;
}

static inline void ply_position_set(PlyPosition *position, int cell, gboolean is_taken) {
  position->grid->cells[cell] = is_taken ? PLY_CELL_WALL : PLY_CELL_FREE;
  position->chambers.marks[cell] = is_taken ? PLY_MARK_CLOSED : PLY_MARK_OPEN;
  position->key ^= ply_hash_fact(PLY_FACT_TAKEN, cell);
  if (position->bit_of)
    ply_bits_flip(&position->bits.free, position->bit_of[cell]);
  else if (position->large)
    ply_bitset_flip(position->large->free, cell);
}

static inline void ply_position_take(PlyPosition *position, int cell) {
  ply_position_set(position, cell, TRUE);
}

static inline void ply_position_release(PlyPosition *position, int cell) {
  ply_position_set(position, cell, FALSE);
}
