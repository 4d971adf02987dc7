/* Draws the timeline: the plot, its events, bookmarks, the branches and the playhead. */
#pragma once

#include "render/palette.h"
#include "session/plot.h"
#include "session/session.h"

void ply_timeline_graph_draw(cairo_t *cr, PlySession *session, const PlyPlot *plot,
                             const PlyLook *look, double width, double height);

/* Unclamped: it may lie past the end of the branch on screen. */
guint32 ply_timeline_graph_tick_at(PlySession *session, double width, double x);
double ply_timeline_graph_x_of(PlySession *session, double width, guint32 tick);

/* The branch whose lane is at this pixel, or -1. */
int ply_timeline_graph_branch_at(PlySession *session, double width, double height, double x,
                                 double y);
