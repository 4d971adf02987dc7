/* What the traces of searches against opponents have in common. All of it needs a trace. */
#pragma once

#include "games/common/game-tree/game-tree.h"

extern const PlyLayer ply_line_layer;

/* Adds the node that `move` leads to from `parent`, which stands for the position `at`. */
guint32 ply_trace_game_child(PlyTrace *trace, guint32 parent, const PlyGameNode *at, PlyMove move,
                             PlyNodeFlags flags);

/* Draws `move` as an arrow. Returns what ply_trace_erase() takes. */
guint ply_trace_game_move(PlyTrace *trace, const PlyLayer *layer, const PlyGameNode *at,
                          PlyMove move);

/* The child of `parent` by `move` in the trace's tree, or 0. */
guint32 ply_trace_find_child(const PlyTrace *trace, guint32 parent, PlyMove move);

/* Draws each player's way from `root` to the node `end` of the trace's tree. */
void ply_trace_draw_line(PlyTrace *trace, const PlyState *root, guint32 end);

typedef struct {
  int depth;   /* in ticks */
  double win;  /* a score of this or more is a certain win, and its opposite a loss */
  guint32 end; /* the last node of the line that it expects */
} PlyForesight;

/* The reason for the move of a search that expects the worst. `tie_rule` is a sentence on how it
 * broke any tie. */
void ply_explain_worst_case(const PlyRequest *request, const PlyDecision *decision,
                            PlyForesight foresight, const char *tie_rule);
