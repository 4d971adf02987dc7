/* What the files of `dead-zone` share. Read dead-zone.c first: it is the whole rule. */
#pragma once

#include "games/pong/agents/agents.h"

/* The parameters. */
enum { PLY_DEAD_ZONE_FRACTION, PLY_DEAD_ZONE_TOLERANCE };

/* The lines of the pseudo-code, by what each asks. */
typedef enum {
  PLY_DEAD_ZONE_LEAVING,
  PLY_DEAD_ZONE_FAR,
  PLY_DEAD_ZONE_LEVEL,
  PLY_DEAD_ZONE_BELOW,
  PLY_DEAD_ZONE_AT_BOTTOM,
  PLY_DEAD_ZONE_AT_TOP,
} PlyDeadZoneLine;

/* The court as either player sees it: the ball comes from 0, and `dx` is positive towards it. */
typedef struct {
  const PlyRequest *request;
  int dx, progress, boundary;
  double ball_centre, paddle_centre;
  int tolerance;
  int paddle, bottom;
} PlyDeadZone;

PlyMove ply_dead_zone_choose(const PlyDeadZone *view);

/* The step for a line whose condition `holds`, or does not. It needs a trace. */
void ply_dead_zone_trace(const PlyDeadZone *view, PlyDeadZoneLine line, gboolean holds);
