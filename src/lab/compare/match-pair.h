/* Two games from one position and seed, which differ only in who has one seat. */
#pragma once

#include "model/timeline.h"

typedef struct {
  PlyTimeline *timeline;
  GArray *nodes; /* guint64: all that the seat's player has searched, after each tick */
  char *problem; /* why the game could not go on, or NULL */
} PlyPairedMatch;

/* It belongs to one thread; a worker plays on a copy. */
typedef struct {
  int seat;
  PlyPairedMatch sides[2];
  gboolean has_diverged;
  guint32 divergence; /* the tick of the first decisions that differ */
  PlyMove moves[2];   /* those decisions */
  gboolean is_tie;    /* each scores the other's move as it does its own */
} PlyMatchPair;

PlyMatchPair *ply_match_pair_new(const PlyMatch *start, int seat, PlyPlayer *const players[2]);
PlyMatchPair *ply_match_pair_copy(const PlyMatchPair *pair);
void ply_match_pair_free(PlyMatchPair *pair);

guint32 ply_match_pair_first(const PlyMatchPair *pair);
/* Of the longer game. */
guint32 ply_match_pair_last(const PlyMatchPair *pair);
gboolean ply_match_pair_is_over(const PlyMatchPair *pair);

/* Plays one tick of each game that is not over. */
void ply_match_pair_play(PlyMatchPair *pair, GCancellable *cancellable);

/* The nodes searched for all the moves before `tick`. */
guint64 ply_paired_match_nodes_before(const PlyPairedMatch *side, guint32 tick);
