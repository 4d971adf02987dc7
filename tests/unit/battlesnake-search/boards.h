/* Random games of Battlesnake, and slow but obvious answers about them. */
#pragma once

#include "games/battlesnake/agents/agents.h"
#include "support/support.h"

/* A start of any ruleset, with food and hazards strewn about, and some snakes short of health. */
PlyState *random_start(PlyRng *rng, int max_side, int n_snakes);

/* Each living snake's move: a safe one if it has any, except one time in `blunder_odds`. */
void draw_moves(const PlyState *state, PlyRng *rng, int blunder_odds,
                PlyMove moves[PLY_MAX_PLAYERS]);

/* The same start, after some safe random ticks. Seat 0 is still playing. */
PlyState *random_position(PlyRng *rng, int max_side, int n_snakes);

/* Whether a head that enters `cell` in that tick from now would find a body there. */
gboolean is_covered_at(const PlyBattle *battle, PlyCoord cell, int tick);

void add_flood_tests(void);
void add_player_tests(void);
void add_expert_tests(void);
