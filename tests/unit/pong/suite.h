/* What the parts of Pong's test suite share. */
#pragma once

#include "games/pong/court.h"
#include "games/pong/pong.h"
#include "support/support.h"

int between(PlyRng *rng, int min, int max);

/* Any legal position: mostly small and slow, so that edges are met, and sometimes at the limits. */
PlyMatch *random_match(PlyRng *rng);

static inline PlyCourt *court_of(const PlyMatch *match) {
  return (PlyCourt *)match->state;
}

void add_agent_tests(void);
void add_physics_tests(void);
void add_position_tests(void);
