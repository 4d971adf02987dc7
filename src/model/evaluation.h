/* A game's guess at the worth of a position, for the searches that stop before the game does. */
#pragma once

#include "model/trace/trace.h"

struct PlyEvaluation {
  const PlyLayer *const *layers; /* those that `explain` draws on, ending with NULL */
  /* Memory that `score` may use for any position of the same size. */
  gpointer (*new_scratch)(const PlyState *state);
  GDestroyNotify free_scratch;
  /* For `seat`, who is still playing. It lies strictly within ± ply_evaluation_win(). */
  int (*score)(const PlyState *state, int seat, gpointer scratch);
  /* Draws what `score` counts, gives `trace` a reason, and returns the sum, such as
   * "10 − 32 = −22". The game may be over. */
  char *(*explain)(const PlyState *state, int seat, PlyTrace *trace);
  /* A bit for each rival that a search of `depth` ticks leaves standing, since each one that moves
   * multiplies its work. May be NULL. */
  guint (*find_bystanders)(const PlyState *state, int seat, int depth);
};

/* The least that a win scores. */
static inline int ply_evaluation_win(const PlyState *state) {
  return state->width * state->height;
}
