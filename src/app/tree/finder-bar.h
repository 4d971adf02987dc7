/* Finds the tree's nodes by a condition, and goes from one to the next. */
#pragma once

#include "app/kit/panel.h"

G_DECLARE_FINAL_TYPE(PlyFinderBar, ply_finder_bar, PLY, FINDER_BAR, PlyPanel)

void ply_finder_bar_open(PlyFinderBar *self);
