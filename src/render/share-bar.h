/* A whole divided into parts, as one bar with each part's label above it. */
#pragma once

#include "render/pen.h"

typedef struct {
  char *label;
  double amount;
  PlyRole role;
} PlyShare;

/* A part that is too thin to see still has its label. */
void ply_share_bar_draw(PlyPen *pen, const PlyShare *shares, guint n_shares, PlyBox box,
                        double type_size);
