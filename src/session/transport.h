/* Moves a session through time: stepping, playing, and running to a breakpoint. What is recorded
 * is replayed; past the end, workers play. Its changes are the session's PLY_CHANGED_PLAYBACK. */
#pragma once

#include "session/session.h"
#include "session/steering.h"

typedef struct PlyTransport PlyTransport;

typedef enum {
  PLY_PAUSED,
  PLY_WAITING_FOR_KEY, /* it plays as soon as a person steers */
  PLY_PLAYING,         /* at the speed set, up to a breakpoint */
  PLY_RUNNING_TO,      /* as fast as it goes, up to some goal */
} PlyMotion;

#define PLY_FULL_SPEED 0

/* Made when first asked for, and owned by the session. */
PlyTransport *ply_transport_of(PlySession *session);

PlyMotion ply_transport_get_motion(const PlyTransport *self);
/* Whether it is moving, or still owes a step. */
gboolean ply_transport_is_busy(const PlyTransport *self);
gboolean ply_transport_can_go_forward(const PlyTransport *self);

/* In ticks a second, or PLY_FULL_SPEED. Each game opens at a speed that suits it. */
int ply_transport_get_speed(const PlyTransport *self);
void ply_transport_set_speed(PlyTransport *self, int speed);

/* From the end of a finished game, it starts over. */
void ply_transport_play(PlyTransport *self);
void ply_transport_pause(PlyTransport *self);
void ply_transport_forward(PlyTransport *self);
void ply_transport_back(PlyTransport *self);
void ply_transport_first(PlyTransport *self);
/* To the end of the recording; from there, to the end of the game. */
void ply_transport_last(PlyTransport *self);
void ply_transport_run_to_breakpoint(PlyTransport *self, gboolean forwards);
/* `missed` is the notice for when the condition never holds. */
void ply_transport_run_until(PlyTransport *self, const char *condition, gboolean forwards,
                             const char *missed);

/* Plays `move` for the watched player. Unless that is what it would have played, this makes a
 * branch. */
void ply_transport_force(PlyTransport *self, PlyMove move);

/* For the seats that people hold. */
void ply_transport_wait_for_key(PlyTransport *self);
void ply_transport_press(PlyTransport *self, int seat, PlyMove move);
void ply_transport_release(PlyTransport *self, int seat, PlyMove move);
