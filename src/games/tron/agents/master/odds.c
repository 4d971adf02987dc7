#include "games/tron/agents/master/odds.h"

/* What each count adds to a territory's worth. The weights come from a logistic fit to games and
 * searches on generated maps and empty boards, and were then adjusted in self-play. */
#define WORTH_CELL (-1100)
#define WORTH_EDGE 500
#define WORTH_FRONT 500
#define WORTH_CHAIN_EDGE 1340
#define WORTH_ROOM 700

/* A lead is in doubt while much ground is left, and above all behind a long front. */
#define DOUBT_LEAST 2600
#define DOUBT_CELL 100
#define DOUBT_CELL_BY_FRONT 16
#define DOUBT_TIE 1500
/* Those of the largest board that was fitted. More doubt would round every score to zero. */
#define MOST_CELLS 600
#define MOST_FRONT 50

/* The score that multiplies the odds by e, and the one that no lead quite reaches. */
#define ODDS_UNIT (20 * PLY_POINT)
#define MOST_SCORE (10 * ODDS_UNIT)

/* As if the territory were one chamber, with no cell wasted. */
static gint64 count_worth(const PlyTerritory *territory) {
  return (gint64)(WORTH_CELL + WORTH_ROOM) * territory->cells +
         (gint64)(WORTH_EDGE + WORTH_CHAIN_EDGE) * territory->edges +
         (gint64)WORTH_FRONT * territory->front;
}

/* What that overstates. This takes a search of the chambers, which is the slow part. */
static gint64 count_waste(PlyPosition *position, const PlyTerritories *territories, int side) {
  const PlyTerritory *territory = &territories->sides[side];
  int head = position->heads.cells[side];
  PlyBestChain chain = ply_territories_measure_chain(position, territories, side, head);
  /* A chain also has the edges from the head, which a territory lacks. */
  int edges = territory->edges + ply_moves_count(ply_position_exits(position, head));
  return (gint64)WORTH_ROOM * (territory->cells - chain.room) +
         (gint64)WORTH_CHAIN_EDGE * MAX(edges - chain.edges, 0);
}

static gint64 count_doubt(const PlyTerritories *territories) {
  const PlyTerritory *sides = territories->sides;
  int cells = MIN(sides[0].cells + sides[1].cells, MOST_CELLS);
  int front = MIN(sides[0].front + sides[1].front, MOST_FRONT);
  return DOUBT_LEAST + (DOUBT_CELL + DOUBT_CELL_BY_FRONT * front) * cells +
         DOUBT_TIE * MIN(territories->ties, MOST_CELLS);
}

/* Lead over doubt, levelling off towards MOST_SCORE. */
static int score_lead(gint64 lead, gint64 doubt) {
  return (int)(MOST_SCORE * lead / (MOST_SCORE / ODDS_UNIT * doubt + ABS(lead)));
}

/* Waste only ever harms its owner. So if the side that looks good enough is still so after its own
 * waste, the other side's need not be counted. */
int ply_odds_touching(PlyPosition *position, const PlyTerritories *territories, int alpha,
                      int beta) {
  if (position->n_heads > 2)
    return ply_evaluate_touching(position, territories, alpha, beta);
  gint64 doubt = count_doubt(territories);
  gint64 lead = count_worth(&territories->sides[PLY_SIDE_MINE]) -
                count_worth(&territories->sides[PLY_SIDE_THEIRS]);
  int first = score_lead(lead, doubt) >= beta ? PLY_SIDE_MINE : PLY_SIDE_THEIRS;
  int sign = first == PLY_SIDE_MINE ? 1 : -1;
  lead -= sign * count_waste(position, territories, first);
  int bound = score_lead(lead, doubt);
  if (first == PLY_SIDE_MINE ? bound >= beta : bound <= alpha)
    return bound;
  return score_lead(lead + sign * count_waste(position, territories, !first), doubt);
}
