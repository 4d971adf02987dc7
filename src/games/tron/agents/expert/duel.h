/* Alpha-beta over whole ticks. The expert chooses first and its rivals answer as one, knowing its
 * choice, so a score is one that it can hold whatever they do. */
#pragma once

#include "games/tron/agents/expert/judge.h"
#include "games/tron/agents/expert/table.h"

#define PLY_DUEL_MAX_DEPTH 48
#define PLY_DUEL_MAX_PLIES (PLY_DUEL_MAX_DEPTH * PLY_GRID_MAX_PLAYERS + 1)
#define PLY_SKETCH_PLIES 4

/* The moves that follow from a position, a head at a time. */
typedef struct {
  int length;
  struct {
    guint8 head, move;
  } plies[PLY_DUEL_MAX_PLIES];
} PlyDuelLine;

/* What a search says of one option. */
typedef struct {
  int score;
  gboolean is_final; /* no deeper search would change it */
  PlyDuelLine line;  /* the play that leads to the score */
  /* NULL, or an array to be filled with the first plies of the tree: PlyNode, by index of parent,
   * with heads for seats. */
  GArray *sketch;
} PlyDuelVerdict;

typedef struct {
  PlyPosition *position;
  PlyTranspositions *table;
  PlyBudget *budget;
  int win;            /* the score of a win now; each tick of delay takes a point off */
  guint64 n_horizons; /* how often a line was left unfinished */
  int tick, ply;      /* from the root */
  gint32 *history;    /* by cell, side and move: how much it has been best lately */
  PlyDuelLine *lines; /* by ply: the best line from there */
  GArray *sketch;
  guint32 node; /* in the sketch */
} PlyDuel;

void ply_duel_init(PlyDuel *duel, PlyPosition *position, PlyTranspositions *table,
                   PlyBudget *budget);
void ply_duel_clear(PlyDuel *duel);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyDuel, ply_duel_clear)

/* Scores `move` exactly, `depth` ticks ahead: the quicker, the nearer `verdict` was already. It
 * means nothing if the budget is spent meanwhile. */
void ply_duel_score(PlyDuel *duel, PlyMove move, int depth, PlyDuelVerdict *verdict);
