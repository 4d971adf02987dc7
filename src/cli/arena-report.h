/* An arena's results as tables and charts. */
#pragma once

#include "lab/results.h"
#include "render/figure.h"

char *ply_arena_tables(const PlyResults *results);

/* `figure` gives the look and size. */
gboolean ply_arena_write_chart(const PlyResults *results, PlyFigure figure, const char *path,
                               GError **error);
