/* One person's keys, turned into one move a tick. */
#pragma once

#include "model/game.h"

#define PLY_STEERING_QUEUE 3

/* All zeros is at rest. */
typedef struct {
  PlyMove queue[PLY_STEERING_QUEUE];
  int n_queued;
  PlyMoveSet held;
} PlySteering;

void ply_steering_press(PlySteering *steering, PlyMove move);
void ply_steering_release(PlySteering *steering, PlyMove move);

/* The next queued key that changes anything, else a held one where the player could also stay,
 * else PLY_NO_MOVE. A key that is no option, such as reversing, is dropped. */
PlyMove ply_steering_take(PlySteering *steering, const PlyState *state, int seat);
