/* A stretch of a timeline: the match as it stood at one tick, and the turns played from there.
 * Timelines share segments, so a segment is changed only by one that holds it alone. */
#pragma once

#include "model/match.h"

typedef struct {
  gatomicrefcount references;
  guint32 first;    /* the keyframe's tick */
  guint first_draw; /* how many draws the timeline made before it */
  PlyMatch *keyframe;
  GArray *moves;   /* an element a tick, with half a byte for each player's move */
  GArray *notes;   /* what few ticks have: memory that changed, effort, a draw; may be NULL */
  GArray *outputs; /* what bots answered; may be NULL */
  gsize output_bytes;
} PlySegment;

/* The keyframe is a copy of `match` without the draws to come. */
PlySegment *ply_segment_new(const PlyMatch *match, guint first_draw);

/* A copy that holds only the ticks before `tick`. */
PlySegment *ply_segment_until(const PlySegment *segment, guint32 tick);
/* A copy that holds nothing of what bots answered but their moves. */
PlySegment *ply_segment_without_output(const PlySegment *segment);
PlySegment *ply_segment_ref(PlySegment *segment);
void ply_segment_unref(PlySegment *segment);

static inline guint ply_segment_count_outputs(const PlySegment *segment) {
  return segment->outputs ? segment->outputs->len : 0;
}

gboolean ply_segment_is_shared(PlySegment *segment);

/* Whether it holds enough ticks for another keyframe to be worth its room. */
gboolean ply_segment_is_full(const PlySegment *segment);

/* Adds what is played from `before`, and then any draw that this led to, by its number. */
void ply_segment_add_tick(PlySegment *segment, const PlyMatch *before, const PlyTick *tick);
void ply_segment_add_draw(PlySegment *segment, guint number);

/* What was played from `at`; the outputs are borrowed. Gives the number of its draw, or -1. */
int ply_segment_get_tick(const PlySegment *segment, const PlyMatch *at, PlyTick *tick);

/* How many draws the timeline made before `tick`. */
guint ply_segment_count_draws(const PlySegment *segment, guint32 tick);
