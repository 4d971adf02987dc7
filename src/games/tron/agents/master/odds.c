#include "games/tron/agents/master/odds.h"

/* The score that multiplies the odds by e, and the one that no lead quite reaches. */
#define ODDS_UNIT (20 * PLY_POINT)
#define MOST_SCORE (10 * ODDS_UNIT)

/* Once apart, the player with more room wins nine times in ten, by a single cell too. */
#define ANY_LEAD 250

static int measure_worth(PlyPosition *position, const PlyTerritories *territories, int side) {
  const PlyTerritory *territory = &territories->sides[side];
  int chain = ply_territories_chain_edges(position, territories, side, position->heads.cells[side]);
  return 1144 * chain + 569 * territory->edges - 1027 * territory->cells - 118 * territory->front;
}

static int measure_doubt(const PlyTerritories *territories) {
  const PlyTerritory *sides = territories->sides;
  int cells = sides[0].cells + sides[1].cells, front = sides[0].front + sides[1].front;
  return 54 + 100 * cells + 1540 * front + 6 * cells * front;
}

int ply_odds_touching(PlyPosition *position, const PlyTerritories *territories, int alpha,
                      int beta) {
  if (position->n_heads > 2 || position->bit_of == NULL)
    return ply_evaluate_touching(position, territories, alpha, beta);
  gint64 lead = measure_worth(position, territories, PLY_SIDE_MINE) -
                measure_worth(position, territories, PLY_SIDE_THEIRS);
  gint64 doubt = measure_doubt(territories);
  return (int)(MOST_SCORE * lead / (MOST_SCORE / ODDS_UNIT * doubt + ABS(lead)));
}

int ply_odds_apart(PlyPosition *position, const PlyTerritories *territories, PlyBudget *budget) {
  int score = ply_evaluate_apart(position, territories, budget);
  return score == PLY_DRAW_SCORE ? score : score > 0 ? score + ANY_LEAD : score - ANY_LEAD;
}
