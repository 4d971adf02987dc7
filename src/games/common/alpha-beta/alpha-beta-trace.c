/* Alpha-beta's pseudo-code, and the steps that are its own. */
#include "games/common/alpha-beta/alpha-beta.h"

#include <math.h>

enum {
  LINE_START,
  LINE_LEAF,
  LINE_MINE,
  LINE_RAISE,
  LINE_MY_CUT,
  LINE_THEIRS,
  LINE_LOWER,
  LINE_THEIR_CUT,
  LINE_CHOOSE
};
const char *const ply_alpha_beta_code[] = {
    N_("start with α = −∞ and β = +∞"),    N_("at a leaf: return its score"),
    N_("MAX-VALUE: try each of my moves"), N_("  keep the max; raise α to it"),
    N_("  if α ≥ β: prune the rest"),      N_("MIN-VALUE: try each of theirs"),
    N_("  keep the min; lower β to it"),   N_("  if α ≥ β: prune the rest"),
    N_("play the root’s best move"),       NULL,
};
const char *const ply_alpha_beta_variables[] = {N_("tick"), N_("value"), N_("alpha"), N_("beta"),
                                                NULL};
const PlyDepthLines ply_alpha_beta_lines = {LINE_LEAF,
                                            LINE_LEAF,
                                            {LINE_MINE, LINE_RAISE, LINE_MY_CUT},
                                            {LINE_THEIRS, LINE_LOWER, LINE_THEIR_CUT},
                                            LINE_CHOOSE};

void ply_alpha_beta_trace_start(PlyDepthNode *root) {
  ply_depth_trace_start(root, LINE_START, -INFINITY, INFINITY);
}

void ply_alpha_beta_trace_choice(const PlyDepthSearch *search) {
  if (search->trace != NULL)
    ply_depth_trace_choice(search, _("It keeps the one that it tried first."));
}
