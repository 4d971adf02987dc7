/* The transposition table: what the search has learnt about positions, by their hash. */
#pragma once

#include "base/base.h"

/* Two bits: an exact score is both bounds. */
typedef enum { PLY_BOUND_NONE, PLY_BOUND_UPPER, PLY_BOUND_LOWER, PLY_BOUND_EXACT } PlyBound;
G_STATIC_ASSERT(PLY_BOUND_EXACT == (PLY_BOUND_UPPER | PLY_BOUND_LOWER));

/* The depth of an entry that no deeper search would change. */
#define PLY_DEPTH_FINAL 255

typedef struct {
  guint64 key;
  gint32 score;
  guint8 depth;
  guint8 bound;   /* PlyBound */
  guint8 move;    /* PlyMove */
  guint8 is_leaf; /* the score is an evaluation, with no move to search */
} PlyTransposition;
G_STATIC_ASSERT(sizeof(PlyTransposition) == 16 && PLY_DEPTH_FINAL <= G_MAXUINT8);

typedef struct {
  PlyTransposition *entries;
  guint64 mask;
} PlyTranspositionTable;

/* Large enough for a search of about `nodes`, and small enough to be cleared for each decision. */
static inline PlyTranspositionTable ply_transpositions_new(guint64 nodes) {
  guint64 size = (guint64)1 << g_bit_storage(CLAMP(nodes / 4, 255, (1 << 20) - 1));
  return (PlyTranspositionTable){g_new0(PlyTransposition, size), size - 1};
}

/* NULL if the position is not there. */
static inline const PlyTransposition *ply_transpositions_find(const PlyTranspositionTable *table,
                                                              guint64 key) {
  const PlyTransposition *pair = &table->entries[key & table->mask & ~(guint64)1];
  return pair[0].key == key ? &pair[0] : pair[1].key == key ? &pair[1] : NULL;
}

/* Of each pair of places, the first keeps the deepest entry and the second the latest. */
static inline void ply_transpositions_store(PlyTranspositionTable *table, PlyTransposition entry) {
  PlyTransposition *pair = &table->entries[entry.key & table->mask & ~(guint64)1];
  pair[pair[0].key != entry.key && pair[0].depth > entry.depth] = entry;
}
