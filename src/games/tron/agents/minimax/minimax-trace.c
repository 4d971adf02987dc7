/* Minimax's pseudo-code, and the steps that are its own. */
#include "games/tron/agents/minimax/minimax.h"
#include "games/tron/agents/tracing.h"

#include <math.h>

enum {
  LINE_OPTION,
  LINE_FATAL,
  LINE_TRY,
  LINE_END,
  LINE_LEAF,
  LINE_MINE,
  LINE_THEIRS,
  LINE_PRUNE,
  LINE_CHOOSE
};
const char *const ply_minimax_code[] = {
    N_("for each option"),
    N_("  if it is fatal: score 0, skip it"),
    N_("  try a move, player by player"),
    N_("    game over: win, draw or loss"),
    N_("    at depth: Voronoi score"),
    N_("    my move: keep the max, raise α"),
    N_("    theirs: keep the min, lower β"),
    N_("    if α ≥ β: prune the other moves"),
    N_("play the highest; first if tied"),
    NULL,
};
const char *const ply_minimax_variables[] = {N_("tick"), N_("value"), N_("alpha"), N_("beta"),
                                             NULL};
const PlyDepthLines ply_minimax_lines = {LINE_END,
                                         LINE_LEAF,
                                         {LINE_TRY, LINE_MINE, LINE_PRUNE},
                                         {LINE_TRY, LINE_THEIRS, LINE_PRUNE},
                                         LINE_CHOOSE};

void ply_minimax_trace_option(const PlyDepthNode *root, const PlyOption *option) {
  PlyTrace *trace = root->search->trace;
  if (trace == NULL)
    return;
  ply_trace_step_about(trace, option->fatal ? LINE_FATAL : LINE_OPTION, option->move, -1);
  if (option->fatal)
    ply_trace_game_child(trace, root->id, &root->at, option->move, 0);
}

/* The root has no step of its own, so it rises with its child, which the step stays on. */
void ply_minimax_trace_score(const PlyDepthNode *root, const PlyOption *option) {
  PlyTrace *trace = root->search->trace;
  ply_trace_score(trace, option->move, option->score);
  if (trace == NULL || option->fatal)
    return;
  ply_trace_rescore(trace, 0,
                    fmax(ply_tree_node(ply_trace_get_tree(trace), 0)->score, option->score));
  ply_trace_visit(trace, ply_trace_find_child(trace, 0, option->move));
}

void ply_minimax_trace_choice(const PlyDepthSearch *search) {
  if (search->trace != NULL)
    ply_depth_trace_choice(search, ply_tron_tie_rule(search->request, search->decision));
}
