#pragma once

#include "lab/blame/review.h"
#include "support/support.h"

void add_blunder_tests(void);
void add_proof_tests(void);
void add_suite_tests(void);
void add_verdict_tests(void);

/* Whether a move saves, found by trying everything with the game's own rules and no bound. */
gboolean exhaustive_saves(const PlyState *state, int seat, PlyMove move);

/* Whether a move wins a game of Snake wherever the apples fall. `known` is kept between calls. */
gboolean exhaustive_wins(const PlyState *state, PlyMove move, GHashTable *known);
GHashTable *position_set_new(void);

/* Plays the scenario to its end. */
PlyScenario *play_out(const char *text);
