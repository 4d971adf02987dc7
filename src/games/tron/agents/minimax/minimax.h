/* What minimax's files share. The algorithm is in minimax.c. */
#pragma once

#include "games/common/game-tree/depth-search.h"

/* Every option starts from infinite bounds, so that its score is exact, pruned or not. */
void ply_minimax_choose(PlyDepthNode *root);

extern const char *const ply_minimax_code[], *const ply_minimax_variables[];
extern const PlyDepthLines ply_minimax_lines;

/* Its own steps, in their order. They do nothing with no trace. */
void ply_minimax_trace_option(const PlyDepthNode *root, const PlyOption *option);
void ply_minimax_trace_score(const PlyDepthNode *root, const PlyOption *option);
void ply_minimax_trace_choice(const PlyDepthSearch *search);
