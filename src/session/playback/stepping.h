/* Moves through the steps of the decision on screen. */
#pragma once

#include "session/session.h"

/* 0 with no decision. */
guint ply_session_count_steps(PlySession *session);

/* The pace of an animation, which follows the speed of playback. */
double ply_session_steps_a_second(PlySession *session);

/* As ply_session_stride(), but forwards it halts on the last step. Only a stride from there leaves
 * the decision. */
void ply_session_stride_inside(PlySession *session, PlyStride stride, gboolean forwards);
