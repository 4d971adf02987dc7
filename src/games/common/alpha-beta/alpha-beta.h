/* What alpha-beta's files share. The algorithm is in alpha-beta.c. */
#pragma once

#include "games/common/game-tree/depth-search.h"

void ply_alpha_beta_search(PlyDepthNode *root);

/* The value of the node that `move` leads to. Outside α to β it may be only a bound. */
double ply_alpha_beta_value(PlyDepthNode *parent, PlyMove move, double alpha, double beta);

/* Puts the node's moves in the search's order. */
void ply_alpha_beta_order(PlyDepthNode *node);

extern const char *const ply_alpha_beta_code[], *const ply_alpha_beta_variables[];
extern const PlyDepthLines ply_alpha_beta_lines;

/* Its own steps. They do nothing with no trace. */
void ply_alpha_beta_trace_start(PlyDepthNode *root);
void ply_alpha_beta_trace_choice(const PlyDepthSearch *search);
