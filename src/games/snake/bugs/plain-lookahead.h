/* `lookahead` as students write it, on a list of cells, with a switch for each thing that they
 * get wrong. */
#pragma once

#include "games/snake/rules.h"
#include "model/bug.h"

typedef enum {
  PLY_BODY_MOVES,
  PLY_BODY_STRETCHES, /* the tail is never dropped */
  PLY_BODY_LINGERS,   /* it moves, but the cells where it began still block */
  PLY_BODY_FROZEN,    /* only those cells block, and the last one that the head left */
  PLY_BODY_HEAD_ONLY, /* only those cells block */
} PlyBodyModel;

typedef enum {
  PLY_DEAD_ENDS_DROPPED,
  PLY_DEAD_ENDS_KEPT,
  PLY_DEAD_ENDS_KEPT_AT_ROOT,    /* the options' lives are not compared */
  PLY_DEAD_ENDS_KEPT_BELOW_ROOT, /* the longest life and the best score rise separately */
} PlyDeadEnds;

typedef struct {
  int depth;
  gboolean weighs_freedom;
  PlyBodyModel body;
  PlyDeadEnds dead_ends;
  gboolean blocks_tail; /* whatever the rules say */
  gboolean doubts_safe; /* judges its first move too, and not by the request's list */
  gboolean never_grows;
  gboolean eats_blindly; /* a meal scores even if it leaves no move */
} PlyLookaheadStyle;

/* Gives no move if the search is too long. */
void ply_lookahead_answer(const PlyGrid *grid, const PlyLookaheadStyle *style,
                          PlyBugAnswer *answer);
