#include "session/playback/stepping.h"

#include "session/playback/playback.h"

/* An animation takes a step where the game would take a tick, but a long trace lasts no more than
 * this many ticks, and a short one stays slow enough to read. */
#define MAX_TICKS_A_TRACE 240.0
#define TICKS_A_SECOND_AT_FULL_SPEED 1000
#define LEAST_SECONDS_A_TRACE 3.0

guint ply_session_count_steps(PlySession *session) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  return explanation != NULL ? ply_trace_count_steps(explanation->trace) : 0;
}

double ply_session_steps_a_second(PlySession *session) {
  int speed = ply_playback_get_speed(ply_playback_of(session));
  double count = ply_session_count_steps(session);
  double rate = (speed != PLY_FULL_SPEED ? speed : TICKS_A_SECOND_AT_FULL_SPEED) *
                MAX(count / MAX_TICKS_A_TRACE, 1);
  return MIN(rate, MAX(count / LEAST_SECONDS_A_TRACE, 1));
}

void ply_session_stride_inside(PlySession *session, PlyStride stride, gboolean forwards) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  guint from = ply_session_get_step(session);
  guint last = ply_session_count_steps(session) - 1;
  if (forwards && explanation != NULL && ply_session_is_settled(session) && from < last)
    ply_session_set_step(session,
                         MIN(ply_trace_stride(explanation->trace, from, stride, TRUE), last));
  else
    ply_session_stride(session, stride, forwards);
}
