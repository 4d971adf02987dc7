/* Export Figure: a preview of the board or the tree, and its way to a file or the clipboard. */
#pragma once

#include "app/kit/context.h"

/* win.export-figure, win.copy-figure, win.share-page and win.share-lesson. */
void ply_figure_add_actions(PlyContext *context);
