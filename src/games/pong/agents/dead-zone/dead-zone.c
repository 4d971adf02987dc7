/* The classic opponent: it chases the ball's height, but only once the ball is near enough. */
#include "games/pong/agents/dead-zone/dead-zone.h"

#include <math.h>

/* Returns `holds`. When someone is watching, each test is a step. */
static inline gboolean test(const PlyDeadZone *view, PlyDeadZoneLine line, gboolean holds) {
  if (view->request->trace)
    ply_dead_zone_trace(view, line, holds);
  return holds;
}

PlyMove ply_dead_zone_choose(const PlyDeadZone *view) {
  /* if the ball is moving away: stay */
  if (test(view, PLY_DEAD_ZONE_LEAVING, view->dx < 0))
    return PLY_STAY;

  /* if the ball is still in the dead zone: stay */
  if (test(view, PLY_DEAD_ZONE_FAR, view->progress < view->boundary))
    return PLY_STAY;

  /* if there is a tolerance and the centres are within it: stay */
  double gap = fabs(view->ball_centre - view->paddle_centre);
  if (test(view, PLY_DEAD_ZONE_LEVEL, view->tolerance > 0 && gap <= view->tolerance))
    return PLY_STAY;

  /* if the ball's centre is below the paddle's: stay if at the bottom, else go down */
  if (test(view, PLY_DEAD_ZONE_BELOW, view->ball_centre > view->paddle_centre))
    return test(view, PLY_DEAD_ZONE_AT_BOTTOM, view->paddle == view->bottom) ? PLY_STAY : PLY_DOWN;

  /* otherwise: stay if at the top, else go up */
  return test(view, PLY_DEAD_ZONE_AT_TOP, view->paddle == 0) ? PLY_STAY : PLY_UP;
}
