/* The Voronoi territories of the expert and of its rivals together, and their counts. */
#pragma once

#include "games/tron/agents/expert/position.h"

enum { PLY_SIDE_MINE, PLY_SIDE_THEIRS };

typedef struct {
  int cells;
  int edges; /* pairs of neighbours, both in the territory */
  int front; /* cells beside a free one that is not in it */
} PlyTerritory;

typedef struct {
  PlyTerritory sides[2];
  int ties;           /* cells that both sides reach at once */
  gboolean is_apart;  /* no rival can reach a cell that the expert can */
  PlyBits reached[2]; /* with the ties; only on a board with a bitboard */
} PlyTerritories;

void ply_territories_find(PlyPosition *position, PlyTerritories *territories);

/* ply_chambers_count_edges() within one side's territory, as ply_territories_find() left it. */
int ply_territories_chain_edges(PlyPosition *position, const PlyTerritories *territories, int side,
                                int head);
/* The same for ply_chambers_measure(). */
PlyBestChain ply_territories_measure_chain(PlyPosition *position, const PlyTerritories *territories,
                                           int side, int head);

/* The same work by bitboard. The second marks the free cells around a side's territory. */
void ply_territories_find_by_bits(const PlyPosition *position, PlyTerritories *territories);
void ply_territories_mark_by_bits(PlyPosition *position, const PlyTerritories *territories,
                                  int side, int head, guint32 mark);

/* And by large bitboard. The first gives FALSE in a maze that takes over `max_rings`. */
gboolean ply_territories_find_by_large(const PlyPosition *position, PlyTerritories *territories);
void ply_territories_mark_by_large(PlyPosition *position, int side, int head, guint32 mark);
