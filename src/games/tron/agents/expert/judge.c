#include "games/tron/agents/expert/judge.h"

#include "games/tron/agents/expert/fill.h"

/* The weights follow a logistic regression of the results of games between experts, and give about
 * 20 points for each factor of e in the odds of winning. A first look uses counts alone. */
#define FIRST_CELL (-120)
#define FIRST_EDGE 128
#define FIRST_FRONT (-100)
/* A second look surveys the chambers, which takes far longer, and may move the score this far. */
#define SECOND_CELL (-93)
#define SECOND_EDGE 62
#define SECOND_FRONT (-75)
#define SECOND_HOLD 62
#define SECOND_LOOK_MARGIN 400

/* A lead matters more the fewer cells are left. The weights are for the first of these. */
#define USUAL_CELLS 140
#define MOST_CELLS 600
#define CELLS_OFFSET 10

/* Once apart, one cell ahead nearly always wins, and two all but surely. */
#define SPARE_CELL 30
#define DECIDING_CELL 250
#define CLOSE_RACE 2
#define LONGEST_PLAYOUT 256

int ply_judge_win(const PlyState *state) {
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

static int first_look(const PlyLand *land) {
  return FIRST_CELL * land->cells + FIRST_EDGE * land->edges + FIRST_FRONT * land->front;
}

static int second_look(const PlyLand *land, int hold) {
  return SECOND_HOLD * hold + SECOND_CELL * land->cells + SECOND_EDGE * land->edges +
         SECOND_FRONT * land->front;
}

/* Several rivals count as their average. */
static int lead_score(const PlyDivision *division, int mine, int theirs, int n_rivals) {
  int cells = division->lands[0].cells + division->lands[1].cells;
  gint64 lead = mine - (n_rivals > 1 ? theirs / n_rivals : theirs);
  return (int)(lead * (USUAL_CELLS + CELLS_OFFSET) /
               ((MIN(cells, MOST_CELLS) + CELLS_OFFSET) * PLY_POINT));
}

int ply_judge_contest(PlyPosition *position, const PlyDivision *division, int alpha, int beta) {
  const PlyLand *mine = &division->lands[PLY_SIDE_MINE],
                *theirs = &division->lands[PLY_SIDE_THEIRS];
  int n_rivals, rival = only_rival(position, &n_rivals);
  int first = lead_score(division, first_look(mine), first_look(theirs), n_rivals);
  int least = first - SECOND_LOOK_MARGIN, most = first + SECOND_LOOK_MARGIN;
  if (least >= beta)
    return least;
  if (most <= alpha)
    return most;

  int my_hold = ply_division_hold(position, division, PLY_SIDE_MINE, position->heads.cells[PLY_ME]);
  int their_hold = rival == PLY_NO_CELL
                       ? theirs->edges
                       : ply_division_hold(position, division, PLY_SIDE_THEIRS, rival);
  int second =
      lead_score(division, second_look(mine, my_hold), second_look(theirs, their_hold), n_rivals);
  return CLAMP(second, least, most);
}

int ply_judge_apart(PlyPosition *position, const PlyDivision *division, PlyBudget *budget) {
  int n_rivals, rival = only_rival(position, &n_rivals), me = position->heads.cells[PLY_ME];
  int room = ply_survey_room(&position->surveyor, me);
  int lead = room - (rival != PLY_NO_CELL ? ply_survey_room(&position->surveyor, rival)
                                          : division->lands[PLY_SIDE_THEIRS].cells / n_rivals);
  if (budget != NULL && rival != PLY_NO_CELL && ABS(lead) <= CLOSE_RACE &&
      room <= LONGEST_PLAYOUT) {
    lead = ply_fill_greedily(position, me, budget);
    lead -= ply_fill_greedily(position, rival, budget);
  }
  return lead == 0 ? PLY_DRAW_SCORE : SPARE_CELL * lead + DECIDING_CELL * CLAMP(lead, -2, 2);
}
