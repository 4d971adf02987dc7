/* Who reaches each free cell first: the board's Voronoi diagram. */
#pragma once

#include "games/grid/grid.h"

/* The free cells, as one player sees them. Those that nobody reaches are left out. */
typedef struct {
  int mine;   /* it gets there before every opponent */
  int theirs; /* some opponent gets there before it */
  int tied;
} PlyShare;

/* Room for dividing boards of one size, and the last division. */
typedef struct {
  int *queue; /* the cells reached, nearest first */
  int n_reached;
  int *ring;     /* by cell: the ticks that it takes to get there, or 0 */
  guint8 *first; /* by cell: a bit for each seat that gets there in that time */
} PlyTerritory;

PlyTerritory *ply_territory_new(const PlyGrid *grid);
void ply_territory_free(PlyTerritory *territory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyTerritory, ply_territory_free)

/* One breadth-first search from every living head at once. `seat` sets off by one of `moves`. */
PlyShare ply_territory_divide(PlyTerritory *territory, const PlyGrid *grid, int seat,
                              PlyMoveSet moves);

/* The same share, by bitboard on a board that suits one. It may leave no division behind. */
PlyShare ply_territory_count(PlyTerritory *territory, const PlyGrid *grid, int seat,
                             PlyMoveSet moves);

static inline int ply_share_score(PlyShare share) {
  return share.mine - share.theirs;
}

static inline int ply_share_total(PlyShare share) {
  return share.mine + share.theirs + share.tied;
}
