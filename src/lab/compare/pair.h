/* Two games from one position and seed, which differ only in who has one seat. */
#pragma once

#include "model/timeline.h"

typedef struct {
  PlyTimeline *timeline;
  GArray *nodes; /* guint64: all that the seat's player has searched, after each tick */
  char *problem; /* why the game could not go on, or NULL */
} PlyLane;

/* It belongs to one thread; a worker plays on a copy. */
typedef struct {
  int seat;
  PlyLane lanes[2];
  gboolean has_parted;
  guint32 parting;  /* the tick of the first decisions that differ */
  PlyMove moves[2]; /* those decisions */
  gboolean is_tie;  /* each scores the other's move as it does its own */
} PlyPair;

PlyPair *ply_pair_new(const PlyMatch *start, int seat, PlyPlayer *const players[2]);
PlyPair *ply_pair_copy(const PlyPair *pair);
void ply_pair_free(PlyPair *pair);

guint32 ply_pair_first(const PlyPair *pair);
/* Of the longer game. */
guint32 ply_pair_last(const PlyPair *pair);
gboolean ply_pair_is_over(const PlyPair *pair);

/* Plays one tick of each game that is not over. */
void ply_pair_play(PlyPair *pair, GCancellable *cancellable);

/* The nodes searched for all the moves before `tick`. */
guint64 ply_lane_nodes_before(const PlyLane *lane, guint32 tick);
