/* SplitMix64. It is ours so that a seed gives the same game on every machine. */
#pragma once

#include "base/base.h"

typedef struct {
  guint64 state;
} PlyRng;

/* Every seeded game that was ever saved rests on these numbers, so they never change. The first
 * four seats have 0 to 3, and the others 16 onwards. */
enum { PLY_STREAM_WORLD = 4, PLY_STREAM_START = 5, PLY_STREAM_OPENING = 6 };

static inline int ply_stream_of_seat(int seat) {
  return seat < 4 ? seat : seat - 4 + 16;
}

static inline guint64 ply_rng_next(PlyRng *rng) {
  guint64 bits = rng->state += 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

/* A stream depends on nothing that was drawn before, so any tick can be asked again. */
static inline PlyRng ply_rng_stream(guint64 seed, guint32 tick, int stream) {
  G_STATIC_ASSERT(PLY_MAX_PLAYERS - 4 + 16 <= 1 << 8);
  PlyRng rng = {seed};
  rng.state = ply_rng_next(&rng) ^ ((guint64)tick << 8 | (guint64)stream);
  rng.state = ply_rng_next(&rng);
  return rng;
}

/* From 0 to `count` - 1. */
static inline int ply_rng_below(PlyRng *rng, int count) {
  return (int)(((ply_rng_next(rng) >> 32) * (guint64)count) >> 32);
}
