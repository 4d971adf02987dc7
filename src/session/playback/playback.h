/* Moves a session through time: stepping, playing, and running to a breakpoint. What is recorded
 * is replayed; past the end, workers play. Its changes are the session's PLY_CHANGED_PLAYBACK. */
#pragma once

#include "session/playback/coach.h"
#include "session/playback/steering.h"
#include "session/session.h"

typedef struct PlyPlayback PlyPlayback;

typedef enum {
  PLY_PAUSED,
  PLY_WAITING_FOR_KEY, /* it plays as soon as a person steers */
  PLY_PLAYING,         /* at the speed set, up to a breakpoint */
  PLY_RUNNING_TO,      /* as fast as it goes, up to some goal */
} PlyMotion;

#define PLY_FULL_SPEED 0

/* Made when first asked for, and owned by the session. */
PlyPlayback *ply_playback_of(PlySession *session);

PlyMotion ply_playback_get_motion(const PlyPlayback *self);
/* Whether it is moving, or still owes a step. */
gboolean ply_playback_is_busy(const PlyPlayback *self);
gboolean ply_playback_can_go_forward(const PlyPlayback *self);

/* In ticks a second, or PLY_FULL_SPEED. Each game opens at a speed that suits it. */
int ply_playback_get_speed(const PlyPlayback *self);
void ply_playback_set_speed(PlyPlayback *self, int speed);

/* From the end of a finished game, it starts over. */
void ply_playback_play(PlyPlayback *self);
void ply_playback_pause(PlyPlayback *self);
void ply_playback_forward(PlyPlayback *self);
void ply_playback_back(PlyPlayback *self);
void ply_playback_first(PlyPlayback *self);
/* To the end of the recording; from there, to the end of the game. */
void ply_playback_last(PlyPlayback *self);
void ply_playback_run_to_breakpoint(PlyPlayback *self, gboolean forwards);
/* `missed` is the notice for when the condition never holds. */
void ply_playback_run_until(PlyPlayback *self, const char *condition, gboolean forwards,
                            const char *missed);

/* Plays `move` for the watched player. Unless that is what it would have played, this makes a
 * branch. */
void ply_playback_force(PlyPlayback *self, PlyMove move);

/* For the seats that people hold. */
void ply_playback_wait_for_key(PlyPlayback *self);
void ply_playback_press(PlyPlayback *self, int seat, PlyMove move);
void ply_playback_release(PlyPlayback *self, int seat, PlyMove move);

/* The coach pauses the game in place of a person's clear blunder, unless the decision is concealed.
 * Its advice is NULL again once the game moves or waits for a key, which takes the move back. */
void ply_playback_set_coached(PlyPlayback *self, gboolean is_coached);
const PlyBlunder *ply_playback_get_advice(const PlyPlayback *self);
/* Plays the blunder after all, and then waits for a key. */
void ply_playback_ignore_advice(PlyPlayback *self);
