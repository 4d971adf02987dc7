/* One variant, right or wrong, and how well it has accounted for the bot's replies so far. */
#pragma once

#include "lab/diagnose/probe.h"

/* The line through the first two different scores, from a variant's to the bot's. */
typedef struct {
  int n_points, n_checks;
  double from, to, slope;
} PlyScoreScale;

typedef struct {
  const PlyBug *bug;
  int variant;
  PlyAspects broken; /* those in which some reply did not fit */
  PlyAspects seen;   /* the details in which some reply did */
  guint ways_out;    /* a bit for each way to count nodes that some reply did not fit */
  PlyScoreScale scale;
  /* How unlikely it is that moves at random would have fitted: one chance in 2 to this power. */
  double bits;
  /* For the moves that it calls tied, a bit for each pair that the bot has chosen between: by
   * direction, and by place among the options. */
  guint32 preferences[2];
} PlySuspect;

/* Takes the reply into account, and returns the aspects in which it fits this variant. */
PlyAspects ply_suspect_hear(PlySuspect *suspect, const PlyProbe *probe,
                            const PlyBugQuestion *question);

gboolean ply_suspect_is_ruled_out(const PlySuspect *suspect);

/* The details in which it has given every reply. */
static inline PlyAspects ply_suspect_details(const PlySuspect *suspect) {
  return suspect->seen & ~suspect->broken;
}

/* Whether one fixed order of moves accounts for how the bot broke this variant's ties. */
gboolean ply_suspect_has_steady_ties(const PlySuspect *suspect);

/* What a move among `moves` is worth, in the unit of `bits`. */
double ply_bits_of(const PlyProbe *probe, PlyMoveSet moves);
