/* Alpha-beta over whole ticks. The expert chooses first and its rivals answer as one, knowing its
 * choice, so a score is one that it can hold whatever they do. */
#pragma once

#include "games/tron/agents/expert/evaluation.h"
#include "games/tron/agents/expert/transpositions.h"

#define PLY_ALPHA_BETA_MAX_DEPTH 48
#define PLY_ALPHA_BETA_MAX_PLIES (PLY_ALPHA_BETA_MAX_DEPTH * PLY_GRID_MAX_PLAYERS + 1)
#define PLY_RECORDED_PLIES 4
G_STATIC_ASSERT(PLY_ALPHA_BETA_MAX_DEPTH < PLY_DEPTH_FINAL);

/* A principal variation: the best play from a position, a head at a time. */
typedef struct {
  int length;
  struct {
    guint8 head, move;
  } plies[PLY_ALPHA_BETA_MAX_PLIES];
} PlyVariation;
G_STATIC_ASSERT(PLY_GRID_MAX_PLAYERS <= G_MAXUINT8); /* `head` */

/* What a search says of one option. */
typedef struct {
  int score, depth;
  gboolean is_final; /* no deeper search would change it */
  PlyVariation line; /* the play that leads to the score */
  /* NULL, or an array to be filled with the first plies of the tree: PlyNode, by index of parent,
   * with heads for seats. */
  GArray *tree;
} PlyAlphaBetaResult;

typedef struct {
  const PlyTactics *tactics;
  PlyPosition *position;
  PlyTranspositionTable *table;
  PlyBudget *budget;
  int win;             /* the score of a win now; each tick of delay takes a point off */
  guint64 n_horizons;  /* how often a line was left unfinished */
  int tick, ply;       /* from the root */
  int extensions;      /* that the line has had */
  gint32 *history;     /* by cell, side and move: how much it has been best lately */
  PlyVariation *lines; /* by ply: the best line from there */
  GArray *tree;
  guint32 node; /* in `tree` */
} PlyAlphaBeta;

void ply_alpha_beta_init(PlyAlphaBeta *search, const PlyTactics *tactics, PlyPosition *position,
                         PlyTranspositionTable *table, PlyBudget *budget);
void ply_alpha_beta_clear(PlyAlphaBeta *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyAlphaBeta, ply_alpha_beta_clear)

/* Scores `move` exactly, `depth` ticks ahead: the quicker, the nearer `result` was already. It
 * means nothing if the budget is spent meanwhile. */
void ply_alpha_beta_score(PlyAlphaBeta *search, PlyMove move, int depth,
                          PlyAlphaBetaResult *result);
