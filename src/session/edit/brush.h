/* Draws strokes on a session's board with one of its game's tools. A stroke shows as it is drawn,
 * and is undone as one. */
#pragma once

#include "model/editor.h"
#include "session/session.h"

typedef struct {
  PlySession *session;
  int tool, seat;
  PlyMatch *before;     /* NULL between strokes */
  GArray *points;       /* PlyPoint: those that the game accepted */
  gboolean is_applying; /* the session's change is our own */
} PlyBrush;

/* Starts a stroke at `point`, or carries it on to there. On a grid that is the centre of a cell,
 * and skipped cells are filled in. Where the game refuses, the stroke passes over, and this fails
 * with the first reason. */
gboolean ply_brush_move_to(PlyBrush *brush, PlyPoint point, GError **error);

void ply_brush_lift(PlyBrush *brush);
