#include "games/tron/agents/expert/evaluation.h"

#include "games/tron/agents/expert/fill.h"

/* The weights follow a logistic regression of the results of games between experts, and give about
 * 20 points for each factor of e in the odds of winning. The evaluation is lazy: a quick one, from
 * counts alone, is often enough. */
#define QUICK_CELL (-120)
#define QUICK_EDGE 128
#define QUICK_FRONT (-100)
/* The full one searches the chambers, which takes far longer, and may move the score this far. */
#define FULL_CELL (-93)
#define FULL_EDGE 62
#define FULL_FRONT (-75)
#define FULL_CHAIN_EDGE 62
#define LAZY_MARGIN 400

/* A lead matters more the fewer cells are left. The weights are for the first of these. */
#define USUAL_CELLS 140
#define MOST_CELLS 600
#define CELLS_OFFSET 10

/* Once apart, one cell ahead nearly always wins, and two all but surely. */
#define SPARE_CELL 30
#define DECIDING_CELL 250
#define CLOSE_LEAD 2
#define LONGEST_PLAYOUT 256

/* The score of a win on the largest board leaves room for the windows around it. */
G_STATIC_ASSERT(10 * 3 * SPARE_CELL * PLY_GRID_MAX_AREA < G_MAXINT / 8);

int ply_evaluate_win(const PlyState *state) {
  int win = 10000 * PLY_POINT;
  while (win < 3 * SPARE_CELL * state->width * state->height)
    win *= 10;
  return win;
}

/* The rival's cell, or PLY_NO_CELL if there are several. `n_rivals` is at least 1. */
static int only_rival(const PlyPosition *position, int *n_rivals) {
  int cell = PLY_NO_CELL;
  *n_rivals = 0;
  for (int head = PLY_ME + 1; head < position->n_heads; head++)
    if (position->heads.cells[head] != PLY_NO_CELL && ++*n_rivals == 1)
      cell = position->heads.cells[head];
  return *n_rivals == 1 ? cell : PLY_NO_CELL;
}

static int quick_terms(const PlyTerritory *territory) {
  return QUICK_CELL * territory->cells + QUICK_EDGE * territory->edges +
         QUICK_FRONT * territory->front;
}

static int full_terms(const PlyTerritory *territory, int chain_edges) {
  return FULL_CHAIN_EDGE * chain_edges + FULL_CELL * territory->cells +
         FULL_EDGE * territory->edges + FULL_FRONT * territory->front;
}

/* Several rivals count as their average. */
static int lead_score(const PlyTerritories *territories, int mine, int theirs, int n_rivals) {
  int cells = territories->sides[0].cells + territories->sides[1].cells;
  gint64 lead = mine - (n_rivals > 1 ? theirs / n_rivals : theirs);
  return (int)(lead * (USUAL_CELLS + CELLS_OFFSET) /
               ((MIN(cells, MOST_CELLS) + CELLS_OFFSET) * PLY_POINT));
}

int ply_evaluate_touching(PlyPosition *position, const PlyTerritories *territories, int alpha,
                          int beta) {
  const PlyTerritory *mine = &territories->sides[PLY_SIDE_MINE],
                     *theirs = &territories->sides[PLY_SIDE_THEIRS];
  int n_rivals, rival = only_rival(position, &n_rivals);
  int quick = lead_score(territories, quick_terms(mine), quick_terms(theirs), n_rivals);
  int least = quick - LAZY_MARGIN, most = quick + LAZY_MARGIN;
  if (least >= beta)
    return least;
  if (most <= alpha)
    return most;

  int my_chain = ply_territories_chain_edges(position, territories, PLY_SIDE_MINE,
                                             position->heads.cells[PLY_ME]);
  int their_chain = rival == PLY_NO_CELL ? theirs->edges
                                         : ply_territories_chain_edges(position, territories,
                                                                       PLY_SIDE_THEIRS, rival);
  int full = lead_score(territories, full_terms(mine, my_chain), full_terms(theirs, their_chain),
                        n_rivals);
  return CLAMP(full, least, most);
}

int ply_evaluate_apart(const PlyTactics *tactics, PlyPosition *position,
                       const PlyTerritories *territories, PlyBudget *budget) {
  int n_rivals, rival = only_rival(position, &n_rivals), me = position->heads.cells[PLY_ME];
  int room = ply_chambers_bound(&position->chambers, me);
  int lead = room - (rival != PLY_NO_CELL ? ply_chambers_bound(&position->chambers, rival)
                                          : territories->sides[PLY_SIDE_THEIRS].cells / n_rivals);
  if (budget != NULL && rival != PLY_NO_CELL && ABS(lead) <= CLOSE_LEAD &&
      room <= LONGEST_PLAYOUT) {
    lead = ply_fill_greedily(position, me, budget);
    lead -= ply_fill_greedily(position, rival, budget);
  }
  if (lead == 0)
    return tactics->draw;
  return SPARE_CELL * lead + DECIDING_CELL * CLAMP(lead, -2, 2) +
         tactics->any_lead * CLAMP(lead, -1, 1);
}
