/* What expectimax's files share. The algorithm is in expectimax.c. */
#pragma once

#include "games/common/game-tree/depth-search.h"

void ply_expectimax_search(PlyDepthNode *root);

extern const char *const ply_expectimax_code[], *const ply_expectimax_variables[];
extern const PlyDepthLines ply_expectimax_lines;

/* Its own steps, in their order. They do nothing with no trace. */
void ply_expectimax_trace_start(PlyDepthNode *root);
void ply_expectimax_trace_mean(const PlyDepthNode *node, const double *values, double mean);
void ply_expectimax_trace_choice(const PlyDepthSearch *search);

char *ply_expectimax_explain_node(const PlyNodeQuery *query, PlyTrace *trace);
