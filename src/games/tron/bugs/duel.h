/* Minimax for two players, written so that it can be told to go wrong. */
#pragma once

#include "games/tron/bugs/bugs.h"

/* What a search does when its depth runs out between my move and their reply. */
typedef enum {
  PLY_HALF_TICK_PLAYED, /* it plays my move, and scores that board */
  PLY_HALF_TICK_RACED,  /* it scores my move as the agent voronoi does */
  PLY_N_HALF_TICKS,
} PlyHalfTick;

typedef enum {
  PLY_CUTS_BY_OPTION, /* each option starts from infinite bounds */
  PLY_CUTS_SHARED,
  PLY_CUTS_NONE,
  PLY_N_CUTS,
} PlyCuts;

typedef enum {
  PLY_FLIPS_EVALUATION = 1 << 0,
  PLY_FLIPS_WIN = 1 << 1,
  PLY_FLIPS_LOSS = 1 << 2,
  PLY_FLIPS_OPTION = 1 << 3,  /* the value of each option */
  PLY_FLIPS_MY_MOVE = 1 << 4, /* that of each of my later moves */
  PLY_FLIPS_REPLY = 1 << 5,   /* that of each of their moves */
  PLY_FLIPS_MY_TURN = 1 << 6, /* the best of my later moves */
} PlyFlips;

/* When a cell stays filled although its move is taken back. */
typedef enum {
  PLY_LEAKS_FIRST_TICK = 1 << 0,
  PLY_LEAKS_LATER_TICKS = 1 << 1,
  PLY_LEAKS_CRASH = 1 << 2,       /* in a tick that ends the game */
  PLY_LEAKS_CUT_REPLIES = 1 << 3, /* when their other replies are cut */
  PLY_LEAKS_CUT_MOVES = 1 << 4,   /* when my other moves are */
  PLY_LEAKS_CUT_BELOW = 1 << 5,   /* when my moves in the next tick are */
  PLY_LEAKS_ALWAYS = PLY_LEAKS_FIRST_TICK | PLY_LEAKS_LATER_TICKS,
} PlyLeaks;

/* With only `plies` set, it is the right search. */
typedef struct {
  int plies; /* two to a tick */
  PlyHalfTick half_tick;

  /* Habits. */
  PlyCuts cuts;
  int order, root_order; /* see habits.h */
  gboolean tries_only_safe, tries_fatal_options;
  gboolean tries_reverse; /* below the root, as one more fatal move */
  gboolean looks_again;   /* at a move that was safe when it listed it */
  gboolean has_flat_wins; /* a win is worth the same whenever it comes */
  gboolean moves_first;   /* it marks my cell once, before it tries their replies */
  gboolean copies_root;   /* each option starts from a copy of the board */

  /* Mistakes. */
  PlyFlips flips;
  gboolean they_maximise, i_minimise;
  gboolean keeps_bounds; /* each player still moves its own bound, whichever value it keeps */
  PlyLeaks my_leaks, their_leaks;

  gboolean is_blind; /* every position that is not decided scores 1 */
} PlyDuelStyle;

/* Gives no move unless exactly one opponent is playing, or if the search is too long. */
void ply_duel_answer(const PlyBugQuestion *question, PlyDuelStyle style, PlyBugAnswer *answer);

/* The ways to count the nodes of a search that makes no cut. */
void ply_duel_count(const PlyBugQuestion *question, PlyDuelStyle style, PlyBugAnswer *answer);
