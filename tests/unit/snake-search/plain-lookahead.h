/* `lookahead` word for word from the manual, sharing no code with the real one: breadth first,
 * with a copy of the snake for each path. The tests' answer, and the benchmark's baseline. */
#pragma once

#include "games/snake/snake.h"

typedef struct {
  int depth;
  gboolean keeps_dead_ends, weighs_freedom;
} PlainSettings;

typedef struct {
  double scores[4]; /* by move */
  guint64 nodes;
} PlainAnswer;

PlainAnswer plain_lookahead(const PlyGrid *grid, PlainSettings settings);
